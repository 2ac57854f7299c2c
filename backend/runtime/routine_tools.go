package runtime

import (
	"slices"

	"bobby/backend/journal"
	"bobby/backend/routine"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// Routines is the home's routines.
func (rt *services) Routines() *routine.Store { return rt.routines }

func (c *command) saveRoutine(input *wire.RoutineSave) (wire.Outcome, error) {
	if err := c.findSession(wire.SessionRef{WorkflowHandle: input.WorkflowHandle}); err != nil {
		return wire.Outcome{}, err
	}
	defer c.use()()
	s := c.session
	r, err := s.trail.Routine(routine.Request{Inputs: input.Inputs, IsSecret: s.holdsSecret, VerdictOn: c.verdictOn})
	if err == nil {
		r.Name, r.Agent, r.SessionCreate = input.Name, c.Principal.Name, wire.SessionCreate{Profile: s.lease.Profile, ExecutionPolicy: s.policy, Viewport: s.viewport}
		err = c.rt.routines.Save(r)
	}
	if err != nil {
		return wire.Outcome{}, err
	}
	outcome := completed(r.Describe())
	outcome.SavedRoutine = wire.SavedRoutine{Name: r.Name, Inputs: r.InputNames()}
	return outcome, nil
}

func (s *session) holdsSecret(text string) bool { return s.forReply(text) != text }

func (c *command) verdictOn(commandID string) wire.Verdict {
	entries := c.submits.Select(func(e journal.Entry) bool { return e.CommandID == commandID && e.SessionID == c.session.id })
	if len(entries) == 0 {
		return ""
	}
	return entries[len(entries)-1].Verdict
}

func (c *command) listRoutines(input *wire.RoutineList) wire.Outcome {
	var outcome wire.Outcome
	for _, key := range c.rt.routines.Keys(c.Principal.Name) {
		described := c.rt.routines.Describe(key)
		if input.URL == "" || slices.Contains(site.Keys(input.URL), site.Key(described.URL)) {
			described.Steps = []string{} // a list is read often, and the steps are long
			outcome.Evidence = append(outcome.Evidence, described)
		}
	}
	return outcome
}
