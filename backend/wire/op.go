package wire

import (
	"context"
	"encoding/json"
)

// Op is one call of the owner's API, which the CLI and the window reach over the owner-only socket.
type Op[In, Out any] struct {
	Name string
}

// None is the input or output of an Op that has none.
type None struct{}

// Handler is an Op with the function that serves it.
type Handler struct {
	name  string
	serve func(context.Context, json.RawMessage) (json.RawMessage, error)
}

// ServedBy binds the op to its function, which gets a validated input.
func (op Op[In, Out]) ServedBy(serve func(context.Context, In) (Out, error)) Handler {
	return Handler{op.Name, func(ctx context.Context, input json.RawMessage) (json.RawMessage, error) {
		var in In
		if err := Decode(input, &in); err != nil {
			return nil, err
		}
		out, err := serve(ctx, in)
		if err != nil {
			return nil, err
		}
		return json.Marshal(out)
	}}
}

// Handlers are the ops that one socket serves.
type Handlers []Handler

// Call runs the op of that name. Its errors are *Failure.
func (h Handlers) Call(ctx context.Context, op string, input json.RawMessage) (json.RawMessage, error) {
	for _, handler := range h {
		if handler.name != op {
			continue
		}
		output, err := handler.serve(ctx, input)
		if err != nil {
			return nil, FailureOf(err)
		}
		return output, nil
	}
	return nil, Fail(NotFound, "the running bobby does not know the operation %q", op).
		WithRepair("it may be an older release: run `bobby stop` and try again")
}
