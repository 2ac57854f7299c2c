package tools

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"bobby/backend/intent/steps"
	"bobby/backend/likeness"
	"bobby/backend/routine"
	"bobby/backend/runtime/command"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/session"
	"bobby/backend/wire"
)

const (
	// bannerMs is how long a saved banner has to appear. A later one is closed when it is in the way.
	bannerMs = 300
	// tabTime is how long a step's tab has to open.
	tabTime = 5 * time.Second
)

// routineRun is one run of a routine.
type routineRun struct {
	*command.Command
	routine *routine.Routine
	// tabs are the pages in the order of their first use.
	tabs    []*session.Page
	others  []*session.Page // those that the session had before
	changes routine.Changes
	// submitted is the number of the first step that submitted, or 0.
	submitted int
}

func runRoutine(ctx context.Context, c *command.Command, input *wire.RoutineRun) (wire.Outcome, error) {
	key, err := c.Runtime.Routines().Find(c.Principal.Name, input.Name)
	if err != nil {
		return wire.Outcome{}, err
	}
	run := &routineRun{Command: c}
	if run.routine, err = c.Runtime.Routines().Load(key); err != nil {
		return wire.Outcome{}, err
	}
	plan, err := run.routine.Plan(input.Inputs)
	if err != nil {
		return wire.Outcome{}, err
	}
	for _, step := range plan {
		if err := c.Principal.Require(step.Call.Needs()...); err != nil {
			return wire.Outcome{}, err
		}
	}
	if err := run.open(ctx, input); err != nil {
		return wire.Outcome{}, err
	}
	defer c.Use()()
	run.noteInputs(input.Inputs, plan)
	outcome := command.Failed(c.JournalStart())
	if outcome.Error == nil {
		outcome = run.steps(ctx, plan)
	}
	outcome = c.Scrub(outcome)
	run.record(outcome)
	if input.WorkflowHandle == "" && (outcome.Error == nil || c.Row != nil) {
		c.Session.Close("its routine ended")
		withoutControls(outcome.Evidence)
	} else {
		c.Page.AddressIn(&outcome)
	}
	return outcome, nil
}

// withoutControls leaves of a glance only which page it was, since a closed page has nothing to act on.
func withoutControls(evidence wire.EvidenceList) {
	for i, item := range evidence {
		if glance, ok := item.(wire.Glance); ok {
			evidence[i] = wire.Glance{Title: glance.Title, URL: glance.URL, HTTPStatus: glance.HTTPStatus, Heading: glance.Heading}
		}
	}
}

func (r *routineRun) open(ctx context.Context, input *wire.RoutineRun) error {
	if r.Call.WorkflowHandle = input.WorkflowHandle; input.WorkflowHandle != "" {
		if err := r.FindPage(); err != nil {
			return err
		}
	} else {
		start := r.routine.SessionCreate
		start.Profile = cmp.Or(input.Profile, start.Profile)
		if err := r.Principal.Require(wire.CapPageWrite); err != nil {
			return err
		}
		if err := r.OpenSession(ctx, start); err != nil {
			return err
		}
		var err error
		if r.Page, err = r.Session.NewPage(ctx); err != nil {
			r.Session.Close("its first page did not open")
			return err
		}
	}
	r.tabs, r.others = []*session.Page{r.Page}, r.Session.AllPages()
	return nil
}

// noteInputs keeps the values out of records from the start: a purpose may hold one that is never typed.
func (r *routineRun) noteInputs(given wire.RoutineInputs, plan []routine.Planned) {
	values, _ := r.routine.Named(given) // the plan was made of them
	r.Session.Trail.Name(values)
	for _, input := range r.routine.Inputs {
		r.Session.Typed.AddTyped(values[input.Name])
		r.Session.Memory.Typed.Add(values[input.Name])
		if input.Sensitive {
			r.Session.Conceal(values[input.Name])
		}
	}
	for _, step := range plan {
		r.Session.NoteTyped(step.Call.Input)
	}
}

func (r *routineRun) steps(ctx context.Context, plan []routine.Planned) wire.Outcome {
	var outcome wire.Outcome
	for i, step := range plan {
		reportProgress(ctx, i, len(plan), step.Tool)
		// A batch that is stopped lets a row that has submitted finish, rather than leave it in doubt.
		if r.Row != nil && step.Submits && ctx.Err() == nil {
			ctx = context.WithoutCancel(ctx) //nolint:fatcontext // a routine has few submits
		}
		result := r.step(ctx, step)
		if result.Error != nil {
			result.Error = r.explain(step, result.Error)
			outcome.Steps, outcome.Error = append(outcome.Steps, result), result.Error
			if r.submitted > 0 && !result.Error.Unsettled {
				outcome.Error = result.Error.AsUnsettled().WithRepair("%s", result.Error.Repair)
			}
			break
		}
		result.Evidence = slices.DeleteFunc(result.Evidence, isProofOfStep)
		outcome.Steps = append(outcome.Steps, wire.Outcome{Status: result.Status, Evidence: result.Evidence})
	}
	for _, healed := range r.changes.Healed {
		outcome.Evidence = append(outcome.Evidence, healed)
	}
	if r.Row == nil {
		outcome.Evidence = append(outcome.Evidence, r.Glance(ctx, r.Page)...)
	}
	return outcome
}

// isProofOfStep reports whether evidence says no more than that its step completed.
func isProofOfStep(evidence wire.Evidence) bool {
	switch evidence.(type) {
	case wire.Resolution, wire.Configuration, wire.Postcondition, wire.FilledFields, wire.RevealedControls, wire.ConditionMet, wire.Popup:
		return true
	default:
		return false
	}
}

// beforeInput are the failures of a press that never reached the page.
var beforeInput = []wire.Code{
	wire.TargetNotFound, wire.TargetAmbiguous, wire.TargetNotActionable, wire.ObstructionSuspected, wire.IntentActionMismatch,
	wire.ReconciliationRequired, wire.MissingCapability, wire.VisionAssistDenied, wire.VisionAssistFailed,
}

func (r *routineRun) step(ctx context.Context, step routine.Planned) wire.Outcome {
	err := r.turnTo(ctx, step)
	if err == nil && step.Submits && r.submitted == 0 && r.Row != nil {
		err = cmp.Or(ctx.Err(), r.Row.Sending())
	}
	if err != nil {
		return wire.Refused(err)
	}
	if dismiss, ok := step.Call.Input.(*wire.DismissObstruction); ok {
		return r.closeBanner(ctx, dismiss)
	}
	recall := &steps.Recall{Saved: map[string]likeness.Control{}}
	for key, control := range step.Controls {
		if _, isForm := step.Call.Input.(*wire.CompleteForm); !isForm {
			key = ""
		}
		recall.Saved[key] = control
	}
	result := runRecalled(ctx, r.Command, step.Call, r.Page, recall)
	closed := false
	if result.Error != nil && result.Error.Code == wire.ObstructionSuspected && !result.Error.Unsettled {
		if closed = runStep(ctx, r.Command, wire.CallOf(routine.CloseBanner()), r.Page).Error == nil; closed {
			result = runRecalled(ctx, r.Command, step.Call, r.Page, recall)
		}
	}
	if step.Submits && r.submitted == 0 && mayHaveActed(step.Call, result.Error) {
		r.submitted = step.Number
	}
	if result.Error == nil {
		if closed {
			r.changes.Banner(step.Number)
		}
		r.noteChanges(step, recall)
	}
	return result
}

func mayHaveActed(call wire.Call, failure *wire.Failure) bool {
	if failure == nil || failure.Unsettled {
		return true
	}
	return call.Class() != wire.Boundary && !failure.Unapproved && !slices.Contains(beforeInput, failure.Code)
}

// closeBanner completes when there is none: a site shows its banner once to a profile that keeps cookies.
func (r *routineRun) closeBanner(ctx context.Context, dismiss *wire.DismissObstruction) wire.Outcome {
	dismiss.TimeoutMs = cmp.Or(dismiss.TimeoutMs, new(bannerMs))
	result := runStep(ctx, r.Command, wire.CallOf(dismiss), r.Page)
	if result.Error != nil && result.Error.Code == wire.TargetNotFound {
		return wire.Outcome{Status: wire.StatusCompleted}
	}
	return result
}

// turnTo makes the step's tab the run's page. A tab that is new to the run is opened for an address, and else awaited.
func (r *routineRun) turnTo(ctx context.Context, step routine.Planned) error {
	if step.Tab < len(r.tabs) {
		r.Page = r.tabs[max(step.Tab, 0)]
		return nil
	}
	var opened *session.Page
	newest := func(uint64) bool {
		for _, p := range r.Session.AllPages() {
			if !slices.Contains(r.tabs, p) && !slices.Contains(r.others, p) {
				opened = p
			}
		}
		return opened != nil
	}
	if !newest(0) && step.Tool == "navigate" {
		var err error
		if opened, err = r.Session.NewPage(ctx); err != nil {
			return err
		}
	}
	if r.Runtime.WaitUntil(ctx, int(tabTime.Milliseconds()), newest); opened == nil {
		return wire.Fail(wire.TargetNotFound, "the tab that it belongs in did not open").WithRepair("do this step by hand")
	}
	r.tabs, r.Page = append(r.tabs, opened), opened
	return nil
}

func (r *routineRun) noteChanges(step routine.Planned, recall *steps.Recall) {
	isPrivate := func(text string) bool { return r.Session.ForRecord(text) != text }
	for _, key := range slices.Sorted(maps.Keys(recall.Saved)) {
		seen, wasSeen := recall.Seen[key]
		if !wasSeen {
			continue
		}
		saved := recall.Saved[key]
		now, mayKeep := seen.Keep(inputs.PurposeOf(step.Call.Input)+" "+key, isPrivate)
		if !mayKeep {
			now = saved
			now.Name = seen.Name
		}
		if change := likeness.Change(saved, now); change != "" && mayKeep {
			r.changes.Control(step.Number, command.ControlKey(key), change, &now)
		} else if change != "" {
			r.changes.Control(step.Number, command.ControlKey(key), change, nil)
		}
	}
}

// explain names the step, and says how to go on.
func (r *routineRun) explain(step routine.Planned, cause *wire.Failure) *wire.Failure {
	failure := *cause
	failure.Message = fmt.Sprintf("step %d of %d (%s): %s", step.Number, len(r.routine.Steps), step.Tool, cause.Message)
	switch {
	case cause.Unsettled:
	case r.submitted > 0:
		failure.Retryable = false
		failure.Repair = fmt.Sprintf("do not run the routine again, since step %d may have stored something; look at the page, and finish by hand on this workflowHandle", r.submitted)
	case cause.Unapproved && cause.Code == wire.AwaitingOwner:
		// An approval holds for one tab.
		failure.Repair = "ask the user to answer in bobby's window; then call routine_run again with this workflowHandle"
	case cause.Code == wire.TargetNotFound || cause.Code == wire.TargetAmbiguous:
		failure.Repair = "finish by hand on this workflowHandle, then call routine_save with the same name"
	}
	return &failure
}

// record keeps what healed, and counts the run. A batch counts its own rows.
func (r *routineRun) record(outcome wire.Outcome) {
	if steps, changed := r.changes.Apply(r.routine.Steps); changed {
		r.Runtime.LogError("record what a routine healed", r.Runtime.Routines().Replace(r.routine, steps))
	}
	if r.Row == nil {
		result := wire.RoutineResult{Healed: len(r.changes.Healed)}
		result.Add(outcome.Error.Status())
		r.Runtime.LogError("count a routine's run", r.Runtime.Routines().AddResult(r.routine.Key(), result))
	}
}
