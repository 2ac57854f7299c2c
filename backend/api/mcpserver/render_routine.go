package mcpserver

import (
	"cmp"
	"strings"

	"bobby/backend/wire"
)

// routineStep gives only what a step read or why it stopped, since the caller did not write it. An error names its step.
func (t *text) routineStep(step wire.Outcome) {
	if step.Error != nil {
		t.outcome("the last step: ", step)
		return
	}
	for _, item := range step.Evidence {
		t.evidence(item)
	}
}

func (t *text) routineEvidence(item wire.Evidence) bool {
	switch e := item.(type) {
	case wire.Healed:
		t.quote("healed step %d: %s", e.Step, e.Change)
	case wire.Routine:
		t.say("routine %s(%s): %d completed, %d failed, %d in doubt", e.Name, strings.Join(e.Inputs, ", "), e.Completed, e.Failed, e.Doubtful)
		if len(e.Steps) == 0 {
			t.quote("%s", cmp.Or(e.Problem, e.URL))
		}
		for i, step := range e.Steps {
			t.quote("%d. %s", i+1, step)
		}
	default:
		return false
	}
	return true
}
