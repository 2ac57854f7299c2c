package firefox

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/process"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

// object is a command's parameters.
type object = map[string]any

type browser struct {
	conn       *rpc.Conn
	options    driver.Options
	process    *process.Process // nil when attached
	staging    string           // where downloads arrive; empty when attached
	quitting   atomic.Bool
	done       chan struct{}
	restoreErr error // set before done is closed

	// mu guards these fields, and those of every context, page and frame.
	// Events are handled with it held.
	mu        sync.Mutex
	focus     focus
	frames    map[driver.FrameID]*frame
	requests  map[string]*page
	downloads map[string]*page
}

func newBrowser(transport rpc.Transport, options driver.Options, proc *process.Process, staging string) *browser {
	b := &browser{
		conn: rpc.New(transport), options: options, process: proc, staging: staging,
		done:      make(chan struct{}),
		frames:    map[driver.FrameID]*frame{},
		requests:  map[string]*page{},
		downloads: map[string]*page{},
	}
	go b.serve()
	return b
}

func (b *browser) serve() {
	defer close(b.done)
	b.conn.Serve(b.handle)
	b.mu.Lock()
	for _, p := range b.pages() {
		p.closed(!b.quitting.Load())
	}
	b.mu.Unlock()
	if b.process == nil {
		return
	}
	if b.quitting.Load() {
		b.process.AwaitExit(context.Background())
	} else {
		b.process.Interrupt() // it would refuse a second connection
	}
	b.restoreErr = Restore(context.Background(), b.options.ProfileDir)
}

func (b *browser) handshake(ctx context.Context) error {
	if b.options.Remote == nil {
		session := object{"capabilities": object{"alwaysMatch": object{"unhandledPromptBehavior": promptBehavior(b.options)}}}
		if err := b.send("session.new", session).Wait(ctx, nil); err != nil {
			return err
		}
	}
	calls := []*rpc.Call{
		b.send("session.subscribe", object{"events": slices.Sorted(maps.Keys(events))}),
		b.send("script.addPreloadScript", object{"functionDeclaration": b.installer(), "sandbox": tab.World}),
		b.send("script.addPreloadScript", object{
			"functionDeclaration": traversalWatcher, "sandbox": tab.World,
			"arguments": []object{{"type": "channel", "value": object{"channel": "traversals"}}},
		}),
		b.send("script.addPreloadScript", object{"functionDeclaration": dragWatcher, "sandbox": tab.World}),
		// Firefox can narrow this by page, but then misses a popup's first request.
		b.send("network.addIntercept", object{"phases": []string{"beforeRequestSent", "authRequired"}}),
	}
	if b.staging != "" {
		calls = append(calls, b.send("browser.setDownloadBehavior",
			object{"downloadBehavior": object{"type": "allowed", "destinationFolder": b.staging}}))
	}
	return rpc.WaitAll(ctx, calls...)
}

func (b *browser) installer() string { return "() => {\n" + b.options.Script + "\n}" }

func (b *browser) Done() <-chan struct{} { return b.done }

func (b *browser) Close(ctx context.Context) error {
	b.quitting.Store(true)
	switch {
	case b.options.Remote != nil: // whoever started its session ends it
	case b.process == nil:
		// Without this, Firefox refuses every later client.
		_ = b.send("session.end", nil).Wait(ctx, nil)
	case b.options.ProfileDir == "":
		b.process.Kill() // it has nothing to save
	default:
		b.send("browser.close", nil)
		b.process.AwaitExit(ctx)
	}
	b.conn.Close()
	<-b.done
	return b.restoreErr
}

func (b *browser) send(method string, params any) *rpc.Call { return b.conn.Send("", method, params) }

// sendThen handles the reply as it would an event: in order, and with mu held.
func (b *browser) sendThen(method string, params any, then func(json.RawMessage)) *rpc.Call {
	return b.conn.SendThen("", method, params, func(result json.RawMessage) {
		b.mu.Lock()
		defer b.mu.Unlock()
		then(result)
	})
}

func (b *browser) pages() []*page {
	var pages []*page
	for id, f := range b.frames {
		if id == f.page.Main() {
			pages = append(pages, f.page)
		}
	}
	return pages
}

func (b *browser) handle(event rpc.Event) {
	if handle := events[event.Method]; handle != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		handle(b, event.Params)
	}
}

var events = map[string]func(*browser, json.RawMessage){
	"browsingContext.contextCreated":      decoded((*browser).onCreated),
	"browsingContext.contextDestroyed":    inFrame((*frame).onDestroyed),
	"browsingContext.navigationStarted":   inFrame((*frame).onNavigationStarted),
	"browsingContext.navigationCommitted": inFrame((*frame).onCommitted),
	"browsingContext.navigationFailed":    inFrame((*frame).onNavigationFailed),
	"browsingContext.fragmentNavigated":   inFrame((*frame).onNavigatedWithin),
	"browsingContext.historyUpdated":      inFrame((*frame).onNavigatedWithin),
	"browsingContext.domContentLoaded":    inFrame((*frame).onContentLoaded),
	"browsingContext.userPromptOpened":    inFrame((*frame).onDialogOpened),
	"browsingContext.userPromptClosed":    inFrame((*frame).onDialogClosed),
	"browsingContext.downloadWillBegin":   inFrame((*frame).onDownloadBegan),
	"browsingContext.downloadEnd":         decoded((*browser).onDownloadEnded),
	"input.fileDialogOpened":              decoded((*browser).onChooserOpened),
	"network.beforeRequestSent":           decoded((*browser).onRequest),
	"network.authRequired":                decoded((*browser).onPasswordPrompt),
	"network.responseStarted":             decoded((*browser).onResponse),
	"network.responseCompleted":           decoded((*browser).onRequestEnded),
	"network.fetchError":                  decoded((*browser).onRequestEnded),
	"script.message":                      (*browser).onScriptMessage,
	"log.entryAdded":                      decoded((*browser).onLog),
}

func decoded[T any](handle func(*browser, *T)) func(*browser, json.RawMessage) {
	return func(b *browser, params json.RawMessage) {
		rpc.On(params, func(event *T) { handle(b, event) })
	}
}

// inFrame drops the events of frames that are not bobby's.
func inFrame(handle func(*frame, *frameEvent)) func(*browser, json.RawMessage) {
	return decoded(func(b *browser, event *frameEvent) {
		if f := b.frames[event.Context]; f != nil {
			handle(f, event)
		}
	})
}

type logEvent struct {
	Level  string `json:"level"`
	Text   string `json:"text"`
	Source struct {
		Context driver.FrameID `json:"context"`
	} `json:"source"`
}

func (b *browser) onLog(e *logEvent) {
	if f := b.frames[e.Source.Context]; f != nil {
		f.page.Emit(driver.ConsoleMessage{Level: e.Level, Text: e.Text})
	}
}
