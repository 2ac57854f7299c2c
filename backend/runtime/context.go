package runtime

import (
	"path/filepath"
	"slices"
	"sync/atomic"

	"bobby/backend/config"
	"bobby/backend/intent/steps"
	"bobby/backend/memory"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// memoryNotice names the evidence that says why memory could not be read.
const memoryNotice = "memoryUnavailable"

// sessionMemory is a session's way to its profile's store.
type sessionMemory struct {
	store *memory.Store // nil for a profile that does not remember
	typed memory.Typed
}

// pageMemory is what was last seen on a page.
type pageMemory struct {
	seen atomic.Pointer[memory.Observation]
}

func (rt *services) openMemory() {
	rt.memory = memory.New(memory.Options{
		Dir:      rt.Home().ContextDir(),
		Settings: func() config.Context { return rt.Config().Context },
		Purge:    rt.forgetSites,
		Digest:   rt.submits.Digest,
		Log:      rt.log,
	})
}

func (s *session) openMemory() {
	s.memory.typed.Concealed = func(text string) bool { return s.forReply(text) != text }
	if s.lease.Memory == "" {
		return
	}
	var err error
	if s.memory.store, err = s.rt.memory.Store(s.lease.Memory); err == nil {
		s.memory.store.Warm()
	}
	s.rt.logError("find a profile's memory", err)
}

// noteTyped is given every input before it runs.
func (m *sessionMemory) noteTyped(input any) {
	entered := enteredBy(input)
	for _, value := range slices.Concat(entered.texts, entered.choices) {
		m.typed.Add(value)
	}
	for _, choice := range entered.choices {
		m.typed.Add(filepath.Base(choice)) // all that a page shows of an upload
	}
}

// askMemory serves what memory can answer without touching the page.
func (c *command) askMemory() (outcome wire.Outcome, answered bool) {
	switch input := c.call.Input.(type) {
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
func (c *command) recall(description string) wire.Outcome {
	m := &c.session.memory
	answer, decided := c.page.memory.seen.Load().Ask(c.page.Generation(), description)
	if decided || m.store == nil {
		return wire.Outcome{Answer: answer}
	}
	return answered(m.store.Ask(c.page.URL(), description, &m.typed))
}

func (c *command) recallForm(description string) wire.Outcome {
	m := &c.session.memory
	if m.store == nil {
		return wire.Outcome{Answer: memory.Miss()}
	}
	answer, form, err := m.store.Neighbors(c.page.URL(), description, &m.typed)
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
func (c *command) remember(report steps.Report, outcome *wire.Outcome) {
	if _, observes := c.call.Input.(*wire.Observe); observes {
		outcome.Source = wire.SourceLive
	}
	switch {
	case report.Observed != nil:
		c.page.memory.seen.Store(c.rt.memory.Observe(report.ObservedAt, report.Observed))
	case c.call.Class() != wire.Replayable:
		c.page.memory.seen.Store(nil)
	}
	if m := &c.session.memory; m.store != nil {
		c.rt.logError("remember", m.store.Remember(c.call.Tool.Kind, c.stepsOf(report), &m.typed))
	}
}

// stepsOf picks the steps that say something about a control. A primitive
// verifies no purpose, so it counts only when its target is gone.
func (c *command) stepsOf(report steps.Report) []memory.Step {
	if report.Failure != nil && slices.Contains(notTheControlsFault, report.Failure.Code) {
		return nil
	}
	var steps []memory.Step
	for _, use := range report.Uses {
		if use.Verified && report.Failure != nil {
			continue // a failed command counts against its failing step only
		}
		if foundNone(report, use) || (use.Control != nil && c.call.Tool.Family == wire.FamilyIntent) {
			steps = append(steps, memory.Step{
				URL: use.URL, Control: use.Control, Asked: use.Asked, Verified: use.Verified,
				ByVision:  use.Path == wire.PathVisionFallback || use.Path == wire.PathVisionPrefill,
				Extracted: readsText(c.call.Input, use.Asked.Name),
			})
		}
	}
	return steps
}

var notTheControlsFault = []wire.Code{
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
func (c *command) recallControl(url string, q resolve.Query, candidates []resolve.Candidate) (resolve.Ranking, bool) {
	if m := &c.session.memory; m.store != nil {
		return m.store.Recall(url, q, candidates, &m.typed)
	}
	return resolve.Ranking{}, false
}

// orderByMemory puts first the near miss that has served this kind of intent best here.
func (c *command) orderByMemory(url string, matches []resolve.Match) []resolve.Match {
	if m := &c.session.memory; m.store != nil {
		return m.store.Order(url, c.call.Tool.Kind, matches, &m.typed)
	}
	return matches
}

// priorChallenge is the kind of challenge last seen at a URL's site, if any.
func (s *session) priorChallenge(url string) string {
	if s.memory.store == nil {
		return ""
	}
	return s.memory.store.Challenge(url)
}

func (s *session) noteChallenge(url, kind string) {
	if s.memory.store != nil {
		s.rt.logError("remember a challenge", s.memory.store.NoteChallenge(url, kind))
	}
}
