package runtime

import (
	"context"

	"bobby/backend/runtime/command"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/tools"
	"bobby/backend/wire"
)

// Execute runs a call. An error means that the call was refused before it ran,
// and is a *wire.Failure; a call that ran has an outcome, whatever its status.
func (rt *Runtime) Execute(ctx context.Context, caller command.Caller, call wire.Call) (wire.Outcome, error) {
	if err := rt.Gate.Enter(caller.Principal.Name); err != nil {
		if rt.Life.Err() == nil {
			rt.RecordRefusal(caller.Principal, call.Tool.Name, err)
		}
		return wire.Outcome{}, err
	}
	defer rt.Gate.Leave(caller.Principal.Name)
	running, cancel := limit.Until(ctx, rt.Life)
	defer cancel()

	request := &command.Request{Caller: caller, Submits: rt.Submits().NewCall(caller.Principal.Name), Serve: tools.Dispatch}
	if caller.Row != nil {
		request.Submits.Scope = caller.Row.Scope()
	}
	outcome, err := command.New(rt.Manager, request, call).Execute(running)
	request.Submits.Replied(ctx.Err() == nil, caller.Receipt)
	if err != nil {
		return wire.Outcome{}, wire.FailureOf(err)
	}
	return outcome, nil
}
