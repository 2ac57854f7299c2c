package ownerapi

import (
	"context"
	"encoding/json"
	"reflect"

	"bobby/backend/wire"
)

// Ops are the values whose methods serve wire.Op calls. The first with a method
// of the op's name and the shape func(context.Context, In) (Out, error) serves it.
type Ops []any

// Call validates the input and runs the op. Its errors are *wire.Failure.
func (o Ops) Call(ctx context.Context, op string, input json.RawMessage) (json.RawMessage, error) {
	method, found := o.method(op)
	if !found {
		return nil, wire.Fail(wire.NotFound, "the running bobby does not know the operation %q", op).
			WithRepair("it may be an older release: run `bobby stop` and try again")
	}
	in := reflect.New(method.Type().In(1))
	if err := wire.Decode(input, in.Interface()); err != nil {
		return nil, err
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), in.Elem()})
	if err, failed := reflect.TypeAssert[error](results[1]); failed {
		return nil, wire.FailureOf(err)
	}
	output, err := json.Marshal(results[0].Interface())
	if err != nil {
		return nil, wire.FailureOf(err)
	}
	return output, nil
}

func (o Ops) method(name string) (reflect.Value, bool) {
	for _, receiver := range o {
		if method := reflect.ValueOf(receiver).MethodByName(name); method.IsValid() && isOp(method.Type()) {
			return method, true
		}
	}
	return reflect.Value{}, false
}

func isOp(t reflect.Type) bool {
	return t.NumIn() == 2 && t.In(0) == reflect.TypeFor[context.Context]() && t.In(1).Kind() == reflect.Struct &&
		t.NumOut() == 2 && t.Out(1) == reflect.TypeFor[error]()
}
