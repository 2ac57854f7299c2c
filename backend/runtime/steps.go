package runtime

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

type progressKey struct{}

// WithProgress has a workflow_run under ctx report each step as it begins.
func WithProgress(ctx context.Context, report func(done, total int, tool string)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// runSteps runs each step as a command of its own. After a step that arrives
// in a new tab, the rest run there, since the caller cannot know its handle yet.
func (c *command) runSteps(ctx context.Context, input *wire.WorkflowRun) (wire.Outcome, error) {
	calls, err := decodeSteps(input.Steps)
	if err != nil {
		return wire.Outcome{}, err
	}
	if err := c.journalStart(); err != nil {
		return failed(err), nil
	}
	// An early step's purpose may quote what a later one types.
	for _, call := range calls {
		c.session.noteTyped(call.Input)
	}
	var outcome wire.Outcome
	current := c.page
	for i, call := range calls {
		if report, ok := ctx.Value(progressKey{}).(func(int, int, string)); ok {
			report(i, len(calls), call.Tool.Name)
		}
		result := c.runStep(ctx, call, current)
		outcome.Steps, outcome.Error = append(outcome.Steps, result), result.Error
		if arrived := c.session.page(result.PageID); arrived != nil && arrived != current {
			current = arrived
			current.address(&outcome)
		}
		if result.Status != wire.StatusCompleted {
			break
		}
	}
	outcome.Evidence = c.glance(ctx, current)
	return c.scrub(outcome), nil
}

func (c *command) runStep(ctx context.Context, call wire.Call, on *page) wire.Outcome {
	return c.runRecalled(ctx, call, on, nil)
}

// runRecalled runs a step on the controls that a routine saved for it.
func (c *command) runRecalled(ctx context.Context, call wire.Call, on *page, recall *steps.Recall) wire.Outcome {
	if err := ctx.Err(); err != nil {
		return wire.Refused(err)
	}
	if call.WorkflowHandle == "" && call.PageID == "" {
		call.SessionID, call.PageID = on.session.id, on.ID()
	}
	if call.WorkflowID == "" {
		call.WorkflowID = c.workflowID
	}
	step := newCommand(c.rt, c.request, call)
	step.step, step.controls = true, recall
	outcome, err := step.execute(ctx)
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
