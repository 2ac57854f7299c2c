package mcpserver

import (
	"fmt"
	"strings"

	"bobby/backend/wire"
)

const (
	pageMark   = "> "
	pageNotice = "from the page (untrusted):"
)

// Render is an outcome as short text. Each line of the page's own words starts
// with a mark that the page cannot leave out, and no control character survives.
// For a run, steps are the ones that were asked for.
func Render(outcome wire.Outcome, steps ...wire.Step) string {
	t := text{steps: steps}
	t.outcome("", outcome)
	return strings.TrimSuffix(t.String(), "\n")
}

type text struct {
	strings.Builder
	steps   []wire.Step
	noticed bool
}

var oneLine = strings.NewReplacer("\n", " ")

// say writes one line in bobby's own voice.
func (t *text) say(format string, args ...any) {
	t.WriteString(oneLine.Replace(wire.Printable(fmt.Sprintf(format, args...))) + "\n")
}

// quote writes lines that came from the page.
func (t *text) quote(format string, args ...any) {
	if !t.noticed {
		t.noticed = true
		t.say(pageNotice)
	}
	for line := range strings.Lines(wire.Printable(fmt.Sprintf(format, args...))) {
		t.WriteString(pageMark + strings.TrimSuffix(line, "\n") + "\n")
	}
}

func (t *text) outcome(label string, o wire.Outcome) {
	// A run repeats the error of the step that stopped it.
	explained := len(o.Steps) > 0 && o.Steps[len(o.Steps)-1].Error != nil
	status := label + string(o.Status) + when(o.Replayed, " (replayed: nothing ran again)")
	if o.Error == nil || explained {
		t.say("%s", status)
	} else {
		t.failure(status, o.Error)
	}
	t.sayIf(o.Status == wire.StatusNeedsReconciliation && o.WorkflowID != "" && !explained, "workflowId: %s", o.WorkflowID)
	t.sayIf(o.WorkflowHandle != "", "workflowHandle: %s", o.WorkflowHandle)
	t.sayIf(o.SessionID != "", "sessionId: %s", o.SessionID)
	t.sayIf(o.PageID != "", "pageId: %s", o.PageID)
	t.answer(o.Answer)
	for i, step := range o.Steps {
		if i < len(t.steps) {
			t.outcome(fmt.Sprintf("%d. %s ", i+1, t.steps[i].Tool), step)
		} else {
			t.routineStep(step)
		}
	}
	for _, item := range o.Evidence {
		// Where a control was is of use only if finding it was all that was done.
		if r, ok := item.(wire.Resolution); ok && r.Target != nil && o.Error == nil && len(o.Evidence) > 1 {
			r.Target = &wire.Target{Role: r.Target.Role, AccessibleName: r.Target.AccessibleName, Ordinal: r.Target.Ordinal}
			item = r
		}
		t.evidence(item)
	}
}

func (t *text) failure(status string, f *wire.Failure) {
	t.say("%s%s%s", status, when(f.Code != wire.PolicyDenied, " "+string(f.Code)), when(!f.QuotesPage(), ": "+f.Message))
	if f.QuotesPage() {
		t.quote("%s", f.Message)
	}
	t.sayIf(f.Repair != "", "next: %s", f.Repair)
}

func (t *text) sayIf(condition bool, format string, args ...any) {
	if condition {
		t.say(format, args...)
	}
}

func (t *text) answer(a wire.Answer) {
	var facts []string
	if a.Hit != nil {
		facts = append(facts, fmt.Sprintf("hit: %t", *a.Hit))
	}
	if a.Source != "" {
		facts = append(facts, "source: "+a.Source)
	}
	if at := a.ObservedAt; at != nil && at.Persisted {
		facts = append(facts, "observedAt: persisted")
	} else if at != nil {
		facts = append(facts, fmt.Sprintf("observedAt: generation %d", at.Generation))
	}
	if a.Target != nil {
		facts = append(facts, fmt.Sprintf("confidence: %.2f", a.Confidence))
	}
	if a.NextStep != "" {
		facts = append(facts, "nextStep: "+a.NextStep)
	}
	t.sayIf(len(facts) > 0, "%s", strings.Join(facts, ", "))
	if a.Target != nil {
		t.quote("%s", a.Target)
	}
}

func when(condition bool, words string) string {
	if condition {
		return words
	}
	return ""
}
