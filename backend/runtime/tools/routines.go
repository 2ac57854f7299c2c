package tools

import (
	"slices"

	"bobby/backend/routine"
	"bobby/backend/runtime/command"
	"bobby/backend/site"
	"bobby/backend/wire"
)

func saveRoutine(c *command.Command, input *wire.RoutineSave) (wire.Outcome, error) {
	if err := c.FindSession(wire.SessionRef{WorkflowHandle: input.WorkflowHandle}); err != nil {
		return wire.Outcome{}, err
	}
	defer c.Use()()
	s := c.Session
	r, err := s.Trail.Routine(routine.Request{Inputs: input.Inputs, IsSecret: s.HoldsSecret, VerdictOn: c.VerdictOn})
	if err == nil {
		r.Name, r.Agent, r.SessionCreate = input.Name, c.Principal.Name, wire.SessionCreate{Profile: s.Lease.Profile, ExecutionPolicy: s.Policy, Viewport: s.Viewport}
		err = c.Runtime.Routines().Save(r)
	}
	if err != nil {
		return wire.Outcome{}, err
	}
	outcome := command.Completed(r.Describe())
	outcome.SavedRoutine = wire.SavedRoutine{Name: r.Name, Inputs: r.InputNames()}
	return outcome, nil
}

func listRoutines(c *command.Command, input *wire.RoutineList) wire.Outcome {
	var outcome wire.Outcome
	for _, key := range c.Runtime.Routines().Keys(c.Principal.Name) {
		described := c.Runtime.Routines().Describe(key)
		if input.URL == "" || slices.Contains(site.Keys(input.URL), site.Key(described.URL)) {
			described.Steps = []string{} // a list is read often, and the steps are long
			outcome.Evidence = append(outcome.Evidence, described)
		}
	}
	return outcome
}
