package chromium

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/process"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

type browser struct {
	conn    *rpc.Conn
	options driver.Options
	process *process.Process // nil when attached
	staging string           // where downloads arrive; empty when attached
	version int              // major
	done    chan struct{}

	// mu guards these fields, and those of every context, page and session.
	// Events are handled with it held.
	mu        sync.Mutex
	sessions  map[proto.TargetSessionID]*session
	pages     map[proto.TargetTargetID]*page
	downloads map[string]*page
	// A new tab attaches before the reply that says whose it is.
	creating  int
	unclaimed map[proto.TargetTargetID]proto.TargetSessionID
	// asker last asked for a tab that will name no opener, as a Ctrl-click does.
	asker   *page
	askedAt time.Time
}

func newBrowser(transport rpc.Transport, options driver.Options, proc *process.Process, staging string) *browser {
	b := &browser{
		conn: rpc.New(transport), options: options, process: proc, staging: staging,
		done:      make(chan struct{}),
		sessions:  map[proto.TargetSessionID]*session{},
		pages:     map[proto.TargetTargetID]*page{},
		downloads: map[string]*page{},
		unclaimed: map[proto.TargetTargetID]proto.TargetSessionID{},
	}
	go b.serve()
	return b
}

func (b *browser) serve() {
	defer close(b.done)
	b.conn.Serve(b.handle)
	b.mu.Lock()
	for _, p := range b.pages {
		p.closed(true)
	}
	b.mu.Unlock()
	if b.process != nil {
		b.process.AwaitExit(context.Background())
	}
}

func (b *browser) handshake(ctx context.Context) error {
	asked := b.send("", proto.BrowserGetVersion{})
	watching := b.send("", autoAttach("page"))
	if b.options.ProfileDir != "" {
		// Chromium drops session cookies with its last window, so this one stays.
		b.send("", proto.TargetCreateTarget{URL: driver.BlankURL})
	}
	var version proto.BrowserGetVersionResult
	if err := asked.Wait(ctx, &version); err != nil {
		return err
	}
	_, number, _ := strings.Cut(version.Product, "/")
	major, _, _ := strings.Cut(number, ".")
	b.version, _ = strconv.Atoi(major) // an unknown version takes the slower, older paths
	return watching.Wait(ctx, nil)
}

// autoAttach holds new targets of these types until they are prepared, so that
// no request escapes the guard and no document the page script.
func autoAttach(types ...string) proto.TargetSetAutoAttach {
	request := proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true}
	for _, name := range types {
		request.Filter = append(request.Filter, &proto.TargetFilterEntry{Type: name})
	}
	return request
}

func (b *browser) Done() <-chan struct{} { return b.done }

func (b *browser) Close(ctx context.Context) error {
	if b.process != nil {
		b.send("", proto.BrowserClose{})
		b.process.AwaitExit(ctx)
	}
	b.conn.Close()
	<-b.done
	return nil
}

func (b *browser) send(session proto.TargetSessionID, request proto.Request) *rpc.Call {
	return b.conn.Send(string(session), request.ProtoReq(), request)
}

// sendThen handles the reply as it would an event: in order, and with mu held.
func (b *browser) sendThen(session proto.TargetSessionID, request proto.Request, then func(json.RawMessage)) *rpc.Call {
	return b.conn.SendThen(string(session), request.ProtoReq(), request, func(result json.RawMessage) {
		b.mu.Lock()
		defer b.mu.Unlock()
		then(result)
	})
}

func (b *browser) handle(event rpc.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	from := b.sessions[proto.TargetSessionID(event.Session)]
	switch event.Method {
	case "Target.attachedToTarget":
		rpc.On(event.Params, func(e *attachedEvent) { b.onAttached(from, e) })
	case "Target.detachedFromTarget":
		rpc.On(event.Params, b.onDetached)
	case "Browser.downloadWillBegin":
		rpc.On(event.Params, b.onDownloadBegan)
	case "Browser.downloadProgress":
		rpc.On(event.Params, b.onDownloadProgress)
	default:
		if from != nil {
			from.handle(event)
		}
	}
}

type attachedEvent struct {
	SessionID  proto.TargetSessionID `json:"sessionId"`
	TargetInfo struct {
		proto.TargetTargetInfo
		ParentFrameID driver.FrameID `json:"parentFrameId"`
	} `json:"targetInfo"`
}

func (b *browser) onAttached(parent *session, e *attachedEvent) {
	target := &e.TargetInfo.TargetTargetInfo
	if parent != nil {
		parent.page.adoptTarget(e)
	} else if opener := b.openerOf(target); opener != nil {
		popup := opener.context.adopt(target.TargetID, e.SessionID)
		popup.opener = opener
		opener.Emit(driver.PopupOpened{Page: popup})
	} else {
		b.unclaimed[target.TargetID] = e.SessionID
		b.releaseUnclaimed()
	}
}

func (b *browser) openerOf(target *proto.TargetTargetInfo) *page {
	if opener := b.pages[target.OpenerID]; opener != nil {
		if opener == b.asker {
			b.asker = nil
		}
		return opener
	}
	// bobby's own tabs start at about:blank, which no link's tab does.
	if asker := b.asker; asker != nil && time.Since(b.askedAt) < tab.PopupTime && target.URL != driver.BlankURL && asker.context.holds(target) {
		b.asker = nil
		return asker
	}
	return nil
}

// releaseUnclaimed lets go of the tabs that a person or another program opened.
func (b *browser) releaseUnclaimed() {
	if b.creating > 0 {
		return
	}
	for _, id := range b.unclaimed {
		b.send(id, proto.RuntimeRunIfWaitingForDebugger{})
		b.send("", proto.TargetDetachFromTarget{SessionID: id})
	}
	clear(b.unclaimed)
}

func (b *browser) onDetached(e *proto.TargetDetachedFromTarget) {
	if s := b.sessions[e.SessionID]; s != nil {
		s.ended(false)
	}
}
