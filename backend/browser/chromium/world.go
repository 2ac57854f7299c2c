package chromium

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// world is the page script's home in one document.
type world struct {
	session *session
	id      proto.RuntimeExecutionContextID
	// unique, unlike id, never comes to mean a later document in another process.
	unique string
	life   context.Context
	end    context.CancelCauseFunc
}

type worldCreatedEvent struct {
	Context struct {
		ID       proto.RuntimeExecutionContextID `json:"id"`
		UniqueID string                          `json:"uniqueId"`
		Name     string                          `json:"name"`
		AuxData  struct {
			FrameID driver.FrameID `json:"frameId"`
		} `json:"auxData"`
	} `json:"context"`
}

func (s *session) onWorldCreated(e *worldCreatedEvent) {
	f := s.page.frames[e.Context.AuxData.FrameID]
	if f == nil || f.session != s || e.Context.Name != tab.World {
		return
	}
	f.loseWorld()
	f.world = &world{session: s, id: e.Context.ID, unique: e.Context.UniqueID}
	f.world.life, f.world.end = context.WithCancelCause(context.Background())
}

func (s *session) onWorldDestroyed(e *proto.RuntimeExecutionContextDestroyed) {
	for _, f := range s.page.frames {
		if f.world != nil && f.world.unique == e.ExecutionContextUniqueID {
			f.loseWorld()
		}
	}
}

func (s *session) loseWorlds() {
	for _, f := range s.page.frames {
		if f.session == s {
			f.loseWorld()
		}
	}
}

func (f *frame) loseWorld() {
	if f.world != nil {
		f.world.end(driver.ErrStale)
		f.world = nil
	}
}

// frame returns a copy of a frame's state.
func (p *page) frame(id driver.FrameID) (frame, error) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	switch f := p.frames[id]; {
	case p.IsClosed():
		return frame{}, driver.ErrClosed
	case f == nil:
		return frame{}, driver.ErrStale
	default:
		return *f, nil
	}
}

// worldOf makes the world in a document that is older than the preloaded script.
func (p *page) worldOf(ctx context.Context, id driver.FrameID) (*world, error) {
	f, err := p.frame(id)
	if err != nil || f.world != nil {
		return f.world, err
	}
	if err := f.session.call(ctx, proto.PageCreateIsolatedWorld{FrameID: proto.PageFrameID(id), WorldName: tab.World}, nil); err != nil {
		return nil, err
	}
	if f, err = p.frame(id); err == nil && f.world == nil {
		err = driver.ErrStale
	}
	return f.world, err
}

type evaluation struct {
	Result    remoteObject      `json:"result"`
	Exception *exceptionDetails `json:"exceptionDetails"`
}

func (w *world) await(ctx context.Context, call *rpc.Call) (remoteObject, error) {
	ctx, cancel := tab.Within(ctx, w.life)
	defer cancel()
	return w.session.evaluated(ctx, call)
}

func (s *session) evaluated(ctx context.Context, call *rpc.Call) (remoteObject, error) {
	var reply evaluation
	if err := s.wait(ctx, call, &reply); err != nil {
		return remoteObject{}, err
	}
	if reply.Exception != nil {
		return remoteObject{}, tab.ScriptFailure(reply.Exception.String())
	}
	return reply.Result, nil
}

// invoke awaits one of the page script's entry points, installing the script if it is missing.
func (w *world) invoke(ctx context.Context, function string, byValue bool, args ...argument) (remoteObject, error) {
	request := callFunctionOn{
		Function: tab.Installed(function), UniqueContextID: w.unique, Arguments: args, ByValue: byValue, AwaitPromise: true,
	}
	result, err := w.await(ctx, w.session.send(request))
	if err != nil || string(result.Value) != `"`+tab.NotInstalled+`"` {
		return result, err
	}
	w.session.send(proto.RuntimeEvaluate{Expression: w.session.page.browser.options.Script, UniqueContextID: w.unique})
	return w.await(ctx, w.session.send(request))
}

func (p *page) Call(ctx context.Context, id driver.FrameID, method string, args json.RawMessage) (json.RawMessage, error) {
	w, err := p.worldOf(ctx, id)
	if err != nil {
		return nil, err
	}
	result, err := w.invoke(ctx, tab.CallFunction, true, argument{Value: method}, argument{Value: string(args)})
	if err != nil {
		return nil, err
	}
	return json.RawMessage(result.String()), nil
}

func (p *page) Evaluate(ctx context.Context, expression string) (json.RawMessage, error) {
	result, err := p.session.evaluated(ctx, p.session.send(proto.RuntimeEvaluate{
		Expression: expression, AwaitPromise: true, ReturnByValue: true, UserGesture: true,
	}))
	if err != nil {
		return nil, err
	}
	if result.Value == nil {
		return json.RawMessage("null"), nil
	}
	return result.Value, nil
}

// callFunctionOn stands in for rod's, whose arguments always carry a value.
type callFunctionOn struct {
	Function        string     `json:"functionDeclaration"`
	UniqueContextID string     `json:"uniqueContextId"`
	Arguments       []argument `json:"arguments,omitempty"`
	ByValue         bool       `json:"returnByValue"`
	AwaitPromise    bool       `json:"awaitPromise"`
}

func (callFunctionOn) ProtoReq() string { return proto.RuntimeCallFunctionOn{}.ProtoReq() }

type argument struct {
	Value    any    `json:"value,omitempty"`
	ObjectID string `json:"objectId,omitempty"`
}
