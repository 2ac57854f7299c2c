package firefox

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

// frame is what a driver.Frame needs on this engine.
type frame struct {
	id   driver.FrameID
	page *page
	// document ends when the frame's document does.
	document    context.Context
	endDocument context.CancelCauseFunc
}

// frameEvent holds the fields of every browsingContext event.
type frameEvent struct {
	Context        driver.FrameID `json:"context"`
	Parent         driver.FrameID `json:"parent"`
	OriginalOpener driver.FrameID `json:"originalOpener"`
	ClientWindow   string         `json:"clientWindow"`
	Navigation     string         `json:"navigation"`
	URL            string         `json:"url"`

	Type     string `json:"type"`
	Message  string `json:"message"`
	Accepted bool   `json:"accepted"`

	SuggestedFilename string `json:"suggestedFilename"`
	Status            string `json:"status"`
	Filepath          string `json:"filepath"`
}

func (p *page) addFrame(id driver.FrameID) {
	f := &frame{id: id, page: p}
	f.document, f.endDocument = context.WithCancelCause(context.Background())
	p.browser.frames[id] = f
}

func (p *page) forgetFrames(ids []driver.FrameID) {
	for _, id := range ids {
		p.browser.frames[id].endDocument(driver.ErrStale)
		delete(p.browser.frames, id)
	}
}

// frame returns a copy of a frame's state.
func (p *page) frame(id driver.FrameID) (frame, error) {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	switch f := p.browser.frames[id]; {
	case p.IsClosed():
		return frame{}, driver.ErrClosed
	case f == nil || f.page != p:
		return frame{}, driver.ErrStale
	default:
		return *f, nil
	}
}

func (f *frame) onDestroyed(*frameEvent) {
	if f.id == f.page.Main() {
		f.page.closed(false)
		return
	}
	f.page.forgetFrames(f.page.Detach(f.id))
}

func (f *frame) onNavigationStarted(e *frameEvent) { f.page.Begin(f.id, e.Navigation) }

func (f *frame) onCommitted(e *frameEvent) {
	p := f.page
	if f.id == p.Main() && strings.HasPrefix(e.URL, "about:tabcrashed") {
		p.closed(true)
		p.discard()
		return
	}
	f.endDocument(driver.ErrStale)
	f.document, f.endDocument = context.WithCancelCause(context.Background())
	if f.id == p.Main() && e.URL != driver.BlankURL {
		p.opener = nil
	}
	p.forgetFrames(p.DetachChildren(f.id))
	p.Commit(e.Navigation, arrival(f.id, e.URL))
}

// arrival sees through Firefox's error pages, which carry the address that failed.
func arrival(id driver.FrameID, address string) driver.Navigated {
	if parsed, err := url.Parse(address); err == nil && parsed.Scheme == "about" && parsed.Query().Has("e") && parsed.Query().Has("u") {
		return driver.Navigated{Frame: id, URL: parsed.Query().Get("u"), Failed: true}
	}
	return driver.Navigated{Frame: id, URL: address}
}

func (f *frame) onNavigationFailed(e *frameEvent) { f.page.Abort(f.id, e.Navigation, tab.ErrAbandoned) }

func (f *frame) onNavigatedWithin(e *frameEvent) {
	f.page.Commit(e.Navigation, driver.Navigated{Frame: f.id, URL: e.URL, SameDocument: true})
}

// traversalWatcher reports a step through history within one document, which Firefox does not.
const traversalWatcher = `report => addEventListener("popstate", event => event.isTrusted && report(location.href), true)`

type messageEvent struct {
	Data   value `json:"data"`
	Source struct {
		Context driver.FrameID `json:"context"`
	} `json:"source"`
}

func (b *browser) onTraversedWithin(e *messageEvent) {
	f := b.frames[e.Source.Context]
	if f == nil {
		return
	}
	// Following a link to a fragment fires popstate too, and was reported already.
	if shown, _ := f.page.Frame(f.id); shown.URL != e.Data.String() || f.page.traversing {
		f.onNavigatedWithin(&frameEvent{URL: e.Data.String()})
	}
}

// onContentLoaded takes a turn through the page first. Firefox reports requests
// late, and a page whose first ones are still unreported would look at rest.
func (f *frame) onContentLoaded(*frameEvent) {
	document := f.document
	f.page.browser.sendThen("script.evaluate", object{
		"expression": "new Promise(resolve => setTimeout(resolve, 40))", "awaitPromise": true,
		"target": object{"context": f.id, "sandbox": tab.World},
	}, func(json.RawMessage) {
		if document.Err() == nil {
			f.page.Emit(driver.ContentLoaded{Frame: f.id})
		}
	})
}

func (f *frame) onDialogOpened(e *frameEvent) {
	f.page.Emit(driver.DialogOpened{Type: e.Type, Message: e.Message})
}

func (f *frame) onDialogClosed(e *frameEvent) { f.page.Emit(driver.DialogClosed{Accepted: e.Accepted}) }

func (f *frame) onDownloadBegan(e *frameEvent) {
	p := f.page
	p.Abort(f.id, e.Navigation, driver.ErrDownload)
	// A tab opened only for a download closes at once.
	if p.opener != nil {
		p = p.opener
	}
	p.browser.downloads[e.download()] = p
	p.Emit(driver.DownloadStarted{ID: e.download(), SuggestedName: e.SuggestedFilename})
}

// download is an id; a link's download attribute starts one without a navigation.
func (e *frameEvent) download() string {
	if e.Navigation != "" {
		return e.Navigation
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(string(e.Context)+e.URL)))[:32]
}

func (b *browser) onDownloadEnded(e *frameEvent) {
	p := b.downloads[e.download()]
	if p == nil {
		return
	}
	delete(b.downloads, e.download())
	if remote := b.options.Remote; remote != nil && e.Status == "complete" {
		go p.EndRemoteDownload(remote, e.download(), e.Filepath, p.context.options.DownloadDir)
		return
	}
	cause := tab.DownloadCut
	if e.Status != "complete" {
		e.Filepath = ""
	} else if b.process == nil && !b.options.AttachedHere() {
		e.Filepath, cause = "", tab.DownloadElsewhere
	}
	go p.EndDownload(e.download(), e.Filepath, cause, p.context.options.DownloadDir)
}
