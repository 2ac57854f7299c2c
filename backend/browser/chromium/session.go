package chromium

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// session is the connection to a page, an out-of-process frame or a worker.
type session struct {
	id   proto.TargetSessionID
	page *page
	root driver.FrameID // empty for a worker
}

func (p *page) newSession(id proto.TargetSessionID, root driver.FrameID) *session {
	s := &session{id: id, page: p, root: root}
	p.browser.sessions[id] = s
	return s
}

// prepare sets up a held target and lets it run, in one round trip.
func (s *session) prepare() []*rpc.Call {
	b := s.page.browser
	calls := []*rpc.Call{
		s.send(proto.PageEnable{}),
		b.sendThen(s.id, proto.PageGetFrameTree{}, func(result json.RawMessage) {
			rpc.On(result, func(e *proto.PageGetFrameTreeResult) { s.learnFrames(e.FrameTree) })
		}),
		s.send(proto.PageSetLifecycleEventsEnabled{Enabled: true}),
		s.send(proto.RuntimeEnable{}),
		s.send(proto.PageAddScriptToEvaluateOnNewDocument{Source: b.options.Script, WorldName: tab.World}),
		s.send(watchNetwork),
		s.send(autoAttach("iframe", "worker")),
	}
	calls = append(calls, s.send(pauseDocuments))
	s.askAboutCertificates()
	if b.options.Headless {
		calls = append(calls, s.send(proto.PageSetInterceptFileChooserDialog{Enabled: true}))
	}
	return append(calls, s.send(proto.RuntimeRunIfWaitingForDebugger{}))
}

func (s *session) send(request proto.Request) *rpc.Call { return s.page.browser.send(s.id, request) }

func (s *session) call(ctx context.Context, request proto.Request, result any) error {
	return s.wait(ctx, s.send(request), result)
}

// wait puts the ways that Chromium says "it is gone" in the driver's terms.
func (s *session) wait(ctx context.Context, call *rpc.Call, result any) error {
	ctx, cancel := s.page.WhileOpen(ctx)
	defer cancel()
	err := call.Wait(ctx, result)
	switch {
	case err == nil:
		return nil
	case s.page.IsClosed(), rpc.Refused(err, "Target crashed") && s == s.page.session:
		return driver.ErrClosed
	case rpc.Refused(err, staleReasons...):
		return driver.ErrStale
	default:
		return err
	}
}

var staleReasons = []string{
	"Cannot find context", "uniqueContextId not found", "Execution context was destroyed",
	"Inspected target navigated or closed", "Promise was collected", "Session with given id not found",
	"No frame for given id", "Frame with the given id", "Could not find object with given id",
	"No node with given id", "does not belong to the document", "Not attached to an active page",
	"Cannot find default execution context", "Target crashed",
}

// ended handles a target that detached or crashed.
func (s *session) ended(crashed bool) {
	p := s.page
	if s == p.session {
		p.closed(crashed)
		if crashed {
			p.discard()
		}
		return
	}
	p.browser.conn.Release(string(s.id), driver.ErrStale)
	p.endRequests(func(r request) bool { return r.session == s })
	s.loseWorlds()
	if !crashed {
		delete(p.browser.sessions, s.id)
	} else if s.root != "" {
		p.forgetFrames(p.Detach(s.root))
	}
}

func (s *session) handle(event rpc.Event) {
	if handle := sessionEvents[event.Method]; handle != nil {
		handle(s, event.Params)
	}
}

var sessionEvents = map[string]func(*session, json.RawMessage){
	"Inspector.targetCrashed":                    func(s *session, _ json.RawMessage) { s.ended(true) },
	"Page.frameAttached":                         decoded((*session).onFrameAttached),
	"Page.frameDetached":                         decoded((*session).onFrameDetached),
	"Page.frameRequestedNavigation":              decoded((*session).onNavigationRequested),
	"Page.frameStartedNavigating":                decoded((*session).onNavigationStarted),
	"Page.frameNavigated":                        decoded((*session).onNavigated),
	"Page.navigatedWithinDocument":               decoded((*session).onNavigatedWithin),
	"Page.frameStoppedLoading":                   decoded((*session).onStoppedLoading),
	"Page.documentOpened":                        decoded((*session).onDocumentOpened),
	"Page.fileChooserOpened":                     decoded((*session).onChooserOpened),
	"Page.lifecycleEvent":                        decoded((*session).onLifecycle),
	"Page.javascriptDialogOpening":               decoded((*session).onDialogOpened),
	"Page.javascriptDialogClosed":                decoded((*session).onDialogClosed),
	"Runtime.executionContextCreated":            decoded((*session).onWorldCreated),
	"Runtime.executionContextDestroyed":          decoded((*session).onWorldDestroyed),
	"Runtime.executionContextsCleared":           func(s *session, _ json.RawMessage) { s.loseWorlds() },
	"Runtime.consoleAPICalled":                   decoded((*session).onConsole),
	"Runtime.exceptionThrown":                    decoded((*session).onException),
	"Security.certificateError":                  decoded((*session).onCertificateError),
	"Fetch.authRequired":                         decoded((*session).onAuthRequired),
	"Fetch.requestPaused":                        decoded((*session).onPaused),
	"Network.requestWillBeSent":                  decoded((*session).onRequest),
	"Network.responseReceived":                   decoded((*session).onResponse),
	"Network.dataReceived":                       decoded((*session).onData),
	"Network.loadingFinished":                    decoded((*session).onRequestEnded),
	"Network.loadingFailed":                      decoded((*session).onRequestEnded),
	"Network.webSocketCreated":                   decoded((*session).onSocket),
	"Network.webSocketHandshakeResponseReceived": decoded((*session).onSocketOpened),
	"Network.webSocketFrameSent":                 onSocketMessage(true),
	"Network.webSocketFrameReceived":             onSocketMessage(false),
	"Network.webSocketClosed":                    decoded((*session).onSocketClosed),
}

func decoded[T any](handle func(*session, *T)) func(*session, json.RawMessage) {
	return func(s *session, params json.RawMessage) {
		rpc.On(params, func(event *T) { handle(s, event) })
	}
}
