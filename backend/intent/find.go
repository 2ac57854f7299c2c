package intent

import (
	"context"
	"errors"
	"math"
	"time"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// defaultSeekTimeout is how long a control has to appear and become actionable.
const defaultSeekTimeout = 2 * time.Second

// seek is the search for one control.
type seek struct {
	resolve.Query
	timeout time.Duration
	// prefilled is set for a field of a form. It gives the control that vision proposed for it earlier, if any.
	prefilled func(ctx context.Context, stuck control, why vision.Stuck) (control, bool)
}

func aimAt(aim wire.Aim, want resolve.Want) seek {
	query := resolve.Query{Want: want, Purpose: string(aim.Purpose), Hints: aim.Hints}
	return seek{Query: query, timeout: milliseconds(aim.TimeoutMs, defaultSeekTimeout)}
}

func pickOf(pick wire.Pick, want resolve.Want) seek {
	return aimAt(wire.Aim{Hints: pick.Element(), TimeoutMs: pick.TimeoutMs}, want)
}

// control is the result of a seek, whether or not it found anything.
type control struct {
	resolve.Match
	element browser.Element
	path    wire.ResolutionPath
	asked   resolve.Query
	ranking resolve.Ranking
	url     string // of the page when it was sought
	// collected holds the elements of the ranking, and refs the short names of its near misses.
	collected browser.Found
	refs      []string
}

func (k control) found() bool { return k.element.Frame != nil }

type notYetError struct{ error }

func (n notYetError) Unwrap() error { return n.error }

// notYet marks a failure that may pass if the page is given time.
func notYet(err error) error { return notYetError{err} }

// isNotYet reports whether notYet marked the error.
func isNotYet(err error) bool { return errors.As(err, new(notYetError)) }

// readiness prepares a control for input and changes nothing that counts. A
// notYet, an *Obstacle or ErrStale makes find try again.
type readiness func(control) error

func alwaysReady(control) error { return nil }

// find is the one readiness loop: it resolves the control afresh at every
// change of the page until it is ready, then escalates if it is still stuck.
func (c *command) find(ctx context.Context, s seek, ready readiness) (control, error) {
	k, err := c.findDescribed(ctx, s, ready)
	if isNotYet(err) && !c.isSaved(s) {
		return c.escalate(ctx, s, k, wire.FailureOf(err), ready)
	}
	return k, err
}

func (c *command) findOnPage(ctx context.Context, s seek, ready readiness) (control, error) {
	began := time.Now()
	k := control{asked: s.Query, path: wire.PathDeterministic, url: c.Page.URL()}
	// Half a document could hold one of two twins.
	if _, err := c.Page.AwaitLoaded(ctx, s.timeout); err != nil {
		return k, err
	}
	if err := c.awaitStartUp(ctx, s.timeout-time.Since(began)); err != nil {
		return k, err
	}
	var stuck error = browser.ErrStale
	revealed, uncovering := false, c.newUncovering(s)
	done, err := c.Page.Until(ctx, s.timeout-time.Since(began), func() (_ bool, err error) {
		k, err = c.resolve(ctx, s.Query)
		if err == nil && !k.found() && k.ranking.Verdict != resolve.Ambiguous && !revealed {
			revealed = true
			if hidden, _ := c.Page.RevealClosedRoots(ctx); hidden {
				k, err = c.resolve(ctx, s.Query)
			}
		}
		if err == nil {
			err = uncovering.prepare(ctx, k, ready)
		}
		if isNotYet(err) {
			stuck = err
			return false, nil
		}
		return true, err
	})
	if err == nil && !done {
		err = stuck
		uncovering.turnBack(ctx)
		k.nameNearMisses(ctx)
	}
	if k.ranking.Verdict == resolve.Blocked && isNotYet(err) {
		err = notYet(c.nameTheModal(ctx, k))
	}
	return k, err
}

// prepare makes a resolved control ready, or says why there is none.
func (k control) prepare(ready readiness) error {
	if !k.found() {
		return notYet(k.refusal())
	}
	err := ready(k)
	if obstacle, ok := errors.AsType[*browser.Obstacle](err); ok {
		return notYet(k.blockedBy(obstacle))
	}
	return err
}

// resolve looks once.
func (c *command) resolve(ctx context.Context, query resolve.Query) (control, error) {
	k := control{asked: query, path: wire.PathDeterministic, url: c.Page.URL()}
	found, err := c.Page.Collect(ctx, query)
	if err != nil {
		return k, err
	}
	k.ranking, k.collected = resolve.Rank(query, found.Candidates), found
	// Memory settles only what the words alone leave open, so it never overrules the page.
	if verdict := k.ranking.Verdict; c.Remembered != nil && query.Hints.Empty() && (verdict == resolve.NotFound || verdict == resolve.Ambiguous) {
		if recalled, ok := c.Remembered(k.url, query, found.Candidates); ok {
			k.ranking = recalled
		}
	}
	if k.ranking.Verdict == resolve.Chosen {
		k.Match = k.ranking.Matches[0]
		k.element = found.Element(k.Candidate)
	}
	return k, nil
}

const maxNearMisses = 5

func (k *control) nameNearMisses(ctx context.Context) {
	for _, m := range k.ranking.Matches[:min(len(k.ranking.Matches), maxNearMisses)] {
		k.refs = append(k.refs, k.collected.Element(m.Candidate).ShortRef(ctx))
	}
}

// resolution is the evidence of a seek: the control, or else the nearest ones.
func (k control) resolution() wire.Resolution {
	evidence := wire.Resolution{ResolutionPath: k.path}
	if k.found() {
		evidence.Target, evidence.Confidence = &k.Target, rounded(k.Confidence)
		return evidence
	}
	for _, m := range k.ranking.Matches[:min(len(k.ranking.Matches), maxNearMisses)] {
		evidence.Candidates = append(evidence.Candidates,
			wire.NearMiss{Target: m.Target, Confidence: rounded(m.Confidence), Context: m.Context, Reasons: m.Reasons})
	}
	for i, ref := range k.refs {
		evidence.Candidates[i].Ref = ref
	}
	return evidence
}

func rounded(confidence float64) float64 { return math.Round(confidence*100) / 100 }

// use tells memory how a step with this control ended.
func (c *command) use(k control, verified bool) {
	use := Use{URL: k.url, Asked: k.asked, Verified: verified, Path: k.path}
	if k.found() {
		use.Control = &k.Candidate
	}
	c.report.Uses = append(c.report.Uses, use)
}

// conclude reports a command's one control, and passes its error on.
func (c *command) conclude(k control, err error) error {
	if k.found() || len(k.ranking.Matches) > 0 {
		c.report.Evidence = append(wire.EvidenceList{k.resolution()}, c.report.Evidence...)
	}
	c.use(k, err == nil)
	return err
}
