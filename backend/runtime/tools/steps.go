package tools

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/runtime/command"
	"bobby/backend/runtime/session"
	"bobby/backend/wire"
)

type progressKey struct{}

// WithProgress has a workflow_run under ctx report each step as it begins.
func WithProgress(ctx context.Context, report func(done, total int, tool string)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func reportProgress(ctx context.Context, done, total int, tool string) {
	if report, ok := ctx.Value(progressKey{}).(func(int, int, string)); ok {
		report(done, total, tool)
	}
}

// runSteps runs each step as a command of its own. After a step that arrives
// in a new tab, the rest run there, since the caller cannot know its handle yet.
func runSteps(ctx context.Context, c *command.Command, input *wire.WorkflowRun) (wire.Outcome, error) {
	calls, err := decodeSteps(input.Steps)
	if err != nil {
		return wire.Outcome{}, err
	}
	if err := c.JournalStart(); err != nil {
		return command.Failed(err), nil
	}
	// An early step's purpose may quote what a later one types.
	for _, call := range calls {
		c.Session.NoteTyped(call.Input)
	}
	var outcome wire.Outcome
	current := c.Page
	for i, call := range calls {
		reportProgress(ctx, i, len(calls), call.Tool.Name)
		result := runStep(ctx, c, call, current)
		outcome.Steps, outcome.Error = append(outcome.Steps, result), result.Error
		if arrived := c.Session.PageByID(result.PageID); arrived != nil && arrived != current {
			current = arrived
			current.AddressIn(&outcome)
		}
		if result.Status != wire.StatusCompleted {
			break
		}
	}
	outcome.Evidence = c.Glance(ctx, current)
	return c.Scrub(outcome), nil
}

func runStep(ctx context.Context, c *command.Command, call wire.Call, on *session.Page) wire.Outcome {
	return runRecalled(ctx, c, call, on, nil)
}

// runRecalled runs a step on the controls that a routine saved for it.
func runRecalled(ctx context.Context, c *command.Command, call wire.Call, on *session.Page, recall *steps.Recall) wire.Outcome {
	if err := ctx.Err(); err != nil {
		return wire.Refused(err)
	}
	if call.WorkflowHandle == "" && call.PageID == "" {
		call.SessionID, call.PageID = on.Session.ID, on.ID()
	}
	if call.WorkflowID == "" {
		call.WorkflowID = c.WorkflowID
	}
	step := command.New(c.Runtime, c.Request, call)
	step.IsStep, step.Controls = true, recall
	_, step.InRoutine = c.Call.Input.(*wire.RoutineRun)
	outcome, err := step.Execute(ctx)
	if err != nil {
		return wire.Refused(err)
	}
	return outcome
}

// decodeSteps checks every step before the first runs, so that a slip in the
// last does not leave a form half done.
func decodeSteps(steps []wire.Step) ([]wire.Call, error) {
	calls := make([]wire.Call, len(steps))
	for i, step := range steps {
		call, err := wire.DecodeCall(step.Tool, step.Args)
		if _, nested := call.Input.(*wire.WorkflowRun); err == nil && (nested || !call.Tool.OnPage) {
			err = wire.Invalid("tool", "must be a page tool other than workflow_run").WithRepair("call %s by itself", call.Tool.Name)
		}
		if err != nil {
			failure := wire.FailureOf(err)
			return nil, wire.Fail(failure.Code, "steps[%d]: %s", i, failure.Message).WithRepair("%s", failure.Repair)
		}
		calls[i] = call
	}
	return calls, nil
}
