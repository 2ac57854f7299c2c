package owner

import (
	"context"
	"encoding/json"

	"bobby/backend/auth"
	"bobby/backend/demo"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// Demo serves wire.OpDemo. It acts as an agent with the default capabilities,
// so the owner's switches and site lists bind it too.
func (o *Owner) Demo(ctx context.Context, in wire.Demo) (wire.DemoReport, error) {
	caller := runtime.Caller{Principal: auth.Agent("demo")}
	execute := func(ctx context.Context, tool string, args json.RawMessage) (wire.Outcome, error) {
		call, err := wire.DecodeCall(tool, args)
		if err != nil {
			return wire.Outcome{}, err
		}
		return o.rt.Execute(ctx, caller, call)
	}
	return demo.Demo{Call: execute, Paced: in.Paced}.Run(ctx)
}
