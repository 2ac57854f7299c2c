package control

import (
	"context"
	"math"

	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

// MaxNearMisses bounds the candidates that a refusal lists.
const MaxNearMisses = 5

// NameNearMisses gives each near miss a ref that the caller can pass back.
func (k *Control) NameNearMisses(ctx context.Context) {
	for _, m := range k.Ranking.Matches[:min(len(k.Ranking.Matches), MaxNearMisses)] {
		k.Refs = append(k.Refs, k.collected.Element(m.Candidate).ShortRef(ctx))
	}
}

// Resolution is the evidence of a seek: the control, or else the nearest ones.
func (k Control) Resolution() wire.Resolution {
	evidence := wire.Resolution{ResolutionPath: k.Path}
	if k.Found() {
		evidence.Target, evidence.Confidence = &k.Target, rounded(k.Confidence)
		return evidence
	}
	for _, m := range k.Ranking.Matches[:min(len(k.Ranking.Matches), MaxNearMisses)] {
		evidence.Candidates = append(evidence.Candidates,
			wire.NearMiss{Target: m.Target, Confidence: rounded(m.Confidence), Context: m.Context, Reasons: m.Reasons})
	}
	for i, ref := range k.Refs {
		evidence.Candidates[i].Ref = ref
	}
	return evidence
}

func rounded(confidence float64) float64 { return math.Round(confidence*100) / 100 }

// Use tells memory how a step with this control ended.
func Use(c *steps.Command, k Control, verified bool) {
	use := steps.Use{URL: k.URL, Asked: k.Asked, Verified: verified, Path: k.Path}
	if k.Found() {
		use.Control = &k.Candidate
	}
	c.Report.Uses = append(c.Report.Uses, use)
}

// Conclude reports a command's one control, and passes its error on.
func Conclude(c *steps.Command, k Control, err error) error {
	if k.Found() || len(k.Ranking.Matches) > 0 {
		c.Report.Evidence = append(wire.EvidenceList{k.Resolution()}, c.Report.Evidence...)
	}
	Use(c, k, err == nil)
	return err
}
