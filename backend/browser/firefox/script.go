package firefox

import (
	"context"
	"encoding/json"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// value is a JavaScript value, in the form that BiDi both sends and takes.
type value struct {
	Type     string          `json:"type,omitempty"`
	Value    json.RawMessage `json:"value,omitempty"`
	Handle   string          `json:"handle,omitempty"`
	SharedID string          `json:"sharedId,omitempty"`
}

func text(s string) object { return object{"type": "string", "value": s} }

func number(n float64) object { return object{"type": "number", "value": n} }

// String is the content of a string value.
func (v value) String() string {
	var s string
	_ = rpc.Decode(v.Value, &s) // any other type reads as empty
	return s
}

// reference names a node in a later command.
func (v value) reference() value { return value{SharedID: v.SharedID} }

// run awaits a script command for as long as the frame's document lasts.
func (p *page) run(ctx context.Context, id driver.FrameID, method string, params object) (value, error) {
	f, err := p.frame(id)
	if err != nil {
		return value{}, err
	}
	ctx, cancel := tab.Within(ctx, f.document)
	defer cancel()
	params["awaitPromise"] = true
	var reply struct {
		Result    value
		Exception *struct{ Text string } `json:"exceptionDetails"`
	}
	if err := p.result(ctx, p.browser.send(method, params), &reply); err != nil {
		return value{}, err
	}
	if reply.Exception != nil {
		return value{}, tab.ScriptFailure(reply.Exception.Text)
	}
	return reply.Result, nil
}

// invoke awaits a function in the page script's world, installing the script if it is missing.
func (p *page) invoke(ctx context.Context, id driver.FrameID, function string, args ...any) (value, error) {
	call := func(function string) (value, error) {
		return p.run(ctx, id, "script.callFunction", object{
			"functionDeclaration": function, "arguments": append([]any{}, args...),
			"target": object{"context": id, "sandbox": tab.World},
		})
	}
	result, err := call(tab.Installed(function))
	if err != nil || string(result.Value) != `"`+tab.NotInstalled+`"` {
		return result, err
	}
	if _, err := call(p.browser.installer()); err != nil {
		return value{}, err
	}
	return call(function)
}

func (p *page) Call(ctx context.Context, id driver.FrameID, method string, args json.RawMessage) (json.RawMessage, error) {
	var result value
	err := p.focused(ctx, false, func() (err error) {
		result, err = p.invoke(ctx, id, tab.CallFunction, text(method), text(string(args)))
		return err
	})
	if err != nil {
		return nil, err
	}
	return json.RawMessage(result.String()), nil
}

func (p *page) Evaluate(ctx context.Context, expression string) (json.RawMessage, error) {
	target := object{"context": p.Main()}
	result, err := p.run(ctx, p.Main(), "script.evaluate", object{
		"expression": expression, "target": target, "userActivation": true,
		"resultOwnership": "root", "serializationOptions": object{"maxObjectDepth": 0},
	})
	if err != nil {
		return nil, err
	}
	if result.Handle == "" {
		return primitiveJSON(result), nil
	}
	defer p.browser.send("script.disown", object{"handles": []string{result.Handle}, "target": target})
	encoded, err := p.run(ctx, p.Main(), "script.callFunction", object{
		"functionDeclaration": `value => JSON.stringify(value) ?? "null"`,
		"arguments":           []value{{Handle: result.Handle}}, "target": target,
	})
	if err != nil {
		return nil, err
	}
	if data := []byte(encoded.String()); json.Valid(data) { // the page may have replaced JSON
		return data, nil
	}
	return nil, tab.ScriptFailure("a value that is not JSON")
}

func primitiveJSON(v value) json.RawMessage {
	// NaN, the infinities and big integers come as strings, and JSON has no form for them.
	if v.Value == nil || v.Type != "string" && v.Value[0] == '"' {
		return json.RawMessage("null")
	}
	return v.Value
}
