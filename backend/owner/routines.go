package owner

import (
	"context"
	"sync"

	"bobby/backend/auth"
	"bobby/backend/routine"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// Routines serves the owner's calls about routines, whichever agent saved them.
type Routines struct {
	rt *runtime.Runtime
	// agent returns a principal as it now stands.
	agent func(name string) (auth.Principal, error)

	mu      sync.Mutex
	batches map[routine.Key]*runningBatch
}

// NewRoutines returns the owner's side of a runtime's routines.
func NewRoutines(rt *runtime.Runtime, agent func(name string) (auth.Principal, error)) *Routines {
	return &Routines{rt: rt, agent: agent, batches: map[routine.Key]*runningBatch{}}
}

// Routines serves wire.OpRoutines.
func (o *Routines) Routines(context.Context, wire.None) ([]wire.OwnedRoutine, error) {
	all := []wire.OwnedRoutine{}
	for _, key := range o.rt.Routines().Keys("") {
		all = append(all, o.describe(key))
	}
	return all, nil
}

// RoutineShow serves wire.OpRoutineShow.
func (o *Routines) RoutineShow(_ context.Context, ref wire.RoutineRef) (wire.OwnedRoutine, error) {
	key, err := o.rt.Routines().FindAny(ref.ID)
	if err != nil {
		return wire.OwnedRoutine{}, err
	}
	return o.describe(key), nil
}

func (o *Routines) describe(key routine.Key) wire.OwnedRoutine {
	store := o.rt.Routines()
	owned := wire.OwnedRoutine{
		RoutineRef: wire.RoutineRef{ID: key.String()}, Routine: store.Describe(key), Agent: key.Agent,
		File: store.File(key), Sites: store.SitesOf(key), Results: store.Results(key).Latest,
	}
	if r, err := store.Load(key); err == nil {
		owned.Profile = r.Profile
		for _, input := range r.Inputs {
			if input.Sensitive {
				owned.Sensitive = append(owned.Sensitive, input.Name)
			}
		}
	}
	if running := o.running(key); running != nil {
		owned.Batch = new(running.Progress())
	}
	return owned
}

// RoutineRename serves wire.OpRoutineRename.
func (o *Routines) RoutineRename(_ context.Context, request wire.RoutineRename) (wire.None, error) {
	return o.change(request.RoutineRef, func(key routine.Key) error { return o.rt.Routines().Rename(key, request.Name) })
}

// RoutineRemove serves wire.OpRoutineRemove.
func (o *Routines) RoutineRemove(_ context.Context, ref wire.RoutineRef) (wire.None, error) {
	return o.change(ref, o.rt.Routines().Remove)
}

func (o *Routines) change(ref wire.RoutineRef, change func(routine.Key) error) (wire.None, error) {
	key, err := o.rt.Routines().FindAny(ref.ID)
	if err != nil {
		return wire.None{}, err
	}
	defer o.rt.Touch()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.batches[key] != nil {
		return wire.None{}, wire.Fail(wire.InvalidRequest, "a batch of %s is running", key).WithRepair("stop it, or wait for it to end")
	}
	return wire.None{}, change(key)
}

// RoutineOnce serves wire.OpRoutineOnce.
func (o *Routines) RoutineOnce(ctx context.Context, request wire.RoutineOnce) (wire.Outcome, error) {
	key, err := o.rt.Routines().FindAny(request.ID)
	if err != nil {
		return wire.Outcome{}, err
	}
	defer o.rt.Touch()
	return o.execute(ctx, key, nil, wire.CallOf(&wire.RoutineRun{Name: key.Name, Inputs: request.Inputs, Profile: request.Profile}))
}

// execute acts as the agent that saved the routine, so what the owner has since taken from that agent binds it.
func (o *Routines) execute(ctx context.Context, key routine.Key, row runtime.Row, call wire.Call) (wire.Outcome, error) {
	principal, err := o.agent(key.Agent)
	if err != nil {
		return wire.Outcome{}, wire.FailureOf(err).WithRepair("give that agent access again, or take @%s out of the name of %s", key.Agent, o.rt.Routines().File(key))
	}
	return o.rt.Execute(ctx, runtime.Caller{Principal: principal, Row: row}, call)
}
