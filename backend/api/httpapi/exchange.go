package httpapi

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"bobby/backend/auth"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

const idempotencyHeader = "Idempotency-Key"

// exchange is one admitted request.
type exchange struct {
	Door
	w         http.ResponseWriter
	r         *http.Request
	principal auth.Principal
	body      []byte
	receipt   runtime.Receipt
}

// errAnswered ends a route that wrote its own response.
var errAnswered = errors.New("already answered")

func (x *exchange) respond(result any, err error) {
	if err == nil {
		writeJSON(x.w, http.StatusOK, result)
		if http.NewResponseController(x.w).Flush() == nil {
			x.receipt.Sign()
		}
	} else if !errors.Is(err, errAnswered) {
		refuse(x.w, err)
	}
}

func (x *exchange) execute(call wire.Call) (wire.Outcome, error) {
	return x.Runtime.Execute(x.r.Context(), runtime.Caller{Principal: x.principal, Receipt: &x.receipt}, call)
}

// idempotencyKey returns the header's key, or "" when there is none.
func (x *exchange) idempotencyKey() (string, error) {
	keys := x.r.Header.Values(idempotencyHeader)
	switch len(keys) {
	case 0:
		return "", nil
	case 1:
		return keys[0], wire.CheckIdempotencyKey(idempotencyHeader, keys[0])
	default:
		return "", wire.Invalid(idempotencyHeader, "must be sent once")
	}
}

// callTool runs a tool on the arguments in the body, with more from the URL laid over them.
func (x *exchange) callTool(name string, fromURL map[string]any) (wire.Outcome, error) {
	args, err := x.arguments(fromURL)
	if err != nil {
		return wire.Outcome{}, err
	}
	call, err := wire.DecodeCall(name, args)
	if err != nil {
		x.Runtime.RecordRefusal(x.principal, name, err)
		return wire.Outcome{}, err
	}
	key, err := x.idempotencyKey()
	if err != nil {
		return wire.Outcome{}, err
	}
	if key != "" && x.r.Method != http.MethodGet {
		call.IdempotencyKey = key
	}
	return x.execute(call)
}

func (x *exchange) arguments(fromURL map[string]any) (json.RawMessage, error) {
	if len(fromURL) == 0 {
		return x.body, nil
	}
	var members map[string]json.RawMessage
	if len(x.body) > 0 && json.Unmarshal(x.body, &members) != nil {
		return nil, wire.Invalid("the body", "must be a JSON object")
	}
	merged := map[string]any{}
	for name, value := range members {
		merged[name] = value
	}
	for name, value := range fromURL {
		merged[name] = value
	}
	return json.Marshal(merged)
}

// query returns the parameters that were sent. One that should be a number and
// is not stays a string, for the decoder to refuse by name.
func (x *exchange) query(parameters []parameter) map[string]any {
	values := map[string]any{}
	for _, p := range parameters {
		text := x.r.URL.Query().Get(p.name)
		if number, err := strconv.ParseInt(text, 10, 64); p.integer && err == nil {
			values[p.name] = number
		} else if text != "" {
			values[p.name] = text
		}
	}
	return values
}

// all returns a completed outcome's evidence of one type. These routes answer
// with a resource, so any other outcome is a refusal.
func all[T wire.Evidence](outcome wire.Outcome, err error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	if outcome.Error != nil {
		return nil, outcome.Error
	}
	return append([]T{}, wire.EvidenceOf[T](outcome.Evidence)...), nil
}

// one is all, for a tool that gives exactly one.
func one[T wire.Evidence](outcome wire.Outcome, err error) (T, error) {
	var none T
	found, err := all[T](outcome, err)
	switch {
	case err != nil:
		return none, err
	case len(found) == 0:
		return none, wire.Fail(wire.NotFound, "the %s is no longer known", none.EvidenceKind()).WithRepair("call again with a new Idempotency-Key")
	default:
		return found[0], nil
	}
}
