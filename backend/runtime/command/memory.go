package command

import (
	"slices"

	"bobby/backend/intent/steps"
	"bobby/backend/memory"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// memoryNotice names the evidence that says why memory could not be read.
const memoryNotice = "memoryUnavailable"

// askMemory serves what memory can answer without touching the page.
func (c *Command) askMemory() (outcome wire.Outcome, answered bool) {
	switch input := c.Call.Input.(type) {
	case *wire.ContextAsk:
		return c.recall(input.Description), true
	case *wire.ContextNeighbors:
		return c.recallForm(input.Description), true
	case *wire.Observe:
		if input.Goal == "" || !c.Principal.Can(wire.CapContextRead) {
			return wire.Outcome{}, false
		}
		outcome = c.recall(input.Goal)
		outcome.Source = wire.SourceRetained
		return outcome, *outcome.Hit
	default:
		return wire.Outcome{}, false
	}
}

// recall asks session memory, then the store.
func (c *Command) recall(description string) wire.Outcome {
	m := &c.Session.Memory
	answer, decided := c.Page.Memory.Seen.Load().Ask(c.Page.Generation(), description)
	if decided || m.Store == nil {
		return wire.Outcome{Answer: answer}
	}
	return answered(m.Store.Ask(c.Page.URL(), description, &m.Typed))
}

func (c *Command) recallForm(description string) wire.Outcome {
	m := &c.Session.Memory
	if m.Store == nil {
		return wire.Outcome{Answer: memory.Miss()}
	}
	answer, form, err := m.Store.Neighbors(c.Page.URL(), description, &m.Typed)
	outcome := answered(answer, err)
	if form != nil {
		outcome.Evidence = wire.EvidenceList{*form}
	}
	return outcome
}

// answered makes a store that cannot be read a miss that says so, not a failure.
func answered(answer wire.Answer, err error) wire.Outcome {
	outcome := wire.Outcome{Answer: answer}
	if err != nil {
		outcome.Evidence = wire.EvidenceList{wire.Configuration{Name: memoryNotice, Value: err.Error()}}
	}
	return outcome
}

// remember learns from a report before its outcome leaves.
func (c *Command) remember(report steps.Report, outcome *wire.Outcome) {
	if _, observes := c.Call.Input.(*wire.Observe); observes {
		outcome.Source = wire.SourceLive
	}
	switch {
	case report.Observed != nil:
		c.Page.Memory.Seen.Store(c.Runtime.Memory().Observe(report.ObservedAt, report.Observed))
	case c.Call.Class() != wire.Replayable:
		c.Page.Memory.Seen.Store(nil)
	}
	if m := &c.Session.Memory; m.Store != nil {
		c.Runtime.LogError("remember", m.Store.Remember(c.Call.Tool.Kind, c.stepsOf(report), &m.Typed))
	}
}

// stepsOf picks the steps that say something about a control. A primitive
// verifies no purpose, so it counts only when its target is gone.
func (c *Command) stepsOf(report steps.Report) []memory.Step {
	if report.Failure != nil && slices.Contains(unrelatedToControl, report.Failure.Code) {
		return nil
	}
	var steps []memory.Step
	for _, use := range report.Uses {
		if use.Verified && report.Failure != nil {
			continue // a failed command counts against its failing step only
		}
		if foundNone(report, use) || (use.Control != nil && c.Call.Tool.Family == wire.FamilyIntent) {
			steps = append(steps, memory.Step{
				URL: use.URL, Control: use.Control, Asked: use.Asked, Verified: use.Verified,
				ByVision:  use.Path == wire.PathVisionFallback || use.Path == wire.PathVisionPrefill,
				Extracted: readsText(c.Call.Input, use.Asked.Name),
			})
		}
	}
	return steps
}

var unrelatedToControl = []wire.Code{
	wire.InvalidRequest, wire.NotFound, wire.MissingCapability, wire.PolicyDenied, wire.CheckpointRequired, wire.ReconciliationRequired,
	wire.ResourceExhausted, wire.DeadlineExceeded, wire.DialogOpen, wire.BrowserCommandFailed, wire.Internal,
}

// foundNone tells a step that found no control from one that found too many. After
// vision declined either may be so, unless hints named the control.
func foundNone(report steps.Report, use steps.Use) bool {
	var code wire.Code
	for _, field := range wire.EvidenceOf[wire.Extraction](report.Evidence) {
		if field.Field == use.Asked.Name {
			code = field.ErrorCode
		}
	}
	if report.Failure != nil {
		code = report.Failure.Code
	}
	declined := code == wire.VisionAssistDenied || code == wire.VisionAssistFailed
	return use.Control == nil && (code == wire.TargetNotFound || (declined && use.Asked.Hints.Identifies()))
}

// readsText reports whether an extracted field may have read its element's name.
func readsText(input any, field string) bool {
	extract, ok := input.(*wire.Extract)
	return ok && !slices.ContainsFunc(extract.Fields, func(f wire.ExtractField) bool { return f.Name == field && f.Value.Kind == wire.ExtractHref })
}

// recallControl finds the live candidate on which a purpose was verified before.
func (c *Command) recallControl(url string, q resolve.Query, candidates []resolve.Candidate) (resolve.Ranking, bool) {
	if m := &c.Session.Memory; m.Store != nil {
		return m.Store.Recall(url, q, candidates, &m.Typed)
	}
	return resolve.Ranking{}, false
}

// orderByMemory puts first the near miss that has served this kind of intent best here.
func (c *Command) orderByMemory(url string, matches []resolve.Match) []resolve.Match {
	if m := &c.Session.Memory; m.Store != nil {
		return m.Store.Order(url, c.Call.Tool.Kind, matches, &m.Typed)
	}
	return matches
}
