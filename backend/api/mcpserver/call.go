package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// Call runs one tool, on an MCP connection or outside any.
func (d Door) Call(ctx context.Context, caller runtime.Caller, tool string, args json.RawMessage) wire.ToolReply {
	call, err := wire.DecodeCall(tool, args)
	if err != nil {
		d.Runtime.RecordRefusal(caller.Principal, tool, err)
		return Refusal(err)
	}
	var outcome wire.Outcome
	if choice, ok := call.Input.(*wire.ToolsetSelect); ok {
		outcome = describeToolset(caller.Principal, cmp.Or(choice.Toolset, wire.ToolsetFull))
	} else if outcome, err = d.Runtime.Execute(ctx, caller, call); err != nil {
		return Refusal(err)
	}
	var steps []wire.Step
	if run, ok := call.Input.(*wire.WorkflowRun); ok {
		steps = run.Steps
	}
	return wire.ToolReply{Outcome: withoutRepeats(outcome), Text: Render(outcome, steps...), Pictures: picturesOf(outcome)}
}

// Refusal is the reply to a call that never ran.
func Refusal(err error) wire.ToolReply {
	outcome := wire.Refused(err)
	return wire.ToolReply{Outcome: outcome, Text: Render(outcome)}
}

// withoutRepeats leaves a run's workflowId out of its steps, since some hosts make the model read it all.
func withoutRepeats(outcome wire.Outcome) wire.Outcome {
	outcome.Steps = slices.Clone(outcome.Steps)
	for i, step := range outcome.Steps {
		if step.WorkflowID == outcome.WorkflowID && step.Status == wire.StatusCompleted {
			outcome.Steps[i].WorkflowID = ""
		}
	}
	return outcome
}

func picturesOf(outcome wire.Outcome) (pngs [][]byte) {
	for _, part := range append([]wire.Outcome{outcome}, outcome.Steps...) {
		for _, picture := range wire.EvidenceOf[wire.Picture](part.Evidence) {
			if len(picture.PNG) > 0 {
				pngs = append(pngs, picture.PNG)
			}
		}
	}
	return pngs
}
