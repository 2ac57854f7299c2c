package browser

import (
	"context"
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser/driver"
)

const (
	// maxRecorded bounds the bodies, and the socket messages, of one recording.
	maxRecorded = 400
	// bodyLimit is how long the browser may take to hand a body over.
	bodyLimit = 3 * time.Second
)

// SocketMessage is a message on a WebSocket, with its time.
type SocketMessage struct {
	driver.SocketMessage
	At time.Time
}

// Recording keeps, in memory, what a page's scripts send and are answered.
// Its fields are guarded by the page's lock.
type Recording struct {
	page *Page
	// read starts to fetch a body.
	read           func(r *Request, from func(context.Context, driver.FrameID, string) (string, error)) *body
	sent, received map[string]*body
	messages       []SocketMessage
}

type body struct {
	text string
	done chan struct{}
}

// Record starts a recording, which lasts until stop is called. Where the browser
// keeps no bodies, they read as empty.
func (p *Page) Record(ctx context.Context) (recording *Recording, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	recording = &Recording{page: p, sent: map[string]*body{}, received: map[string]*body{}}
	recording.read = func(r *Request, from func(context.Context, driver.FrameID, string) (string, error)) *body {
		b, frame, id := &body{done: make(chan struct{})}, r.frame, r.id
		go func() {
			defer close(b.done)
			ctx, cancel := context.WithTimeout(ctx, bodyLimit)
			defer cancel()
			text, _ := from(ctx, frame, id) // one that is too large, or went with its document, says nothing
			b.text = text[:min(len(text), driver.MaxBodyBytes)]
		}()
		return b
	}
	p.mu.Lock()
	p.traffic.recording = recording
	sockets := p.traffic.hasSockets
	p.mu.Unlock()
	release := func() {}
	_ = p.do(ctx, bodyLimit, func(ctx context.Context) (err error) { // the click finds out what is wrong with the page
		release, err = p.driver.KeepBodies(ctx, sockets)
		return err
	})
	return recording, func() {
		cancel()
		release()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.traffic.recording = nil
	}
}

func (rec *Recording) started(r *Request) {
	if rec != nil && (r.Type == "fetch" || r.Type == "xhr") && r.Method != http.MethodGet && len(rec.sent) < maxRecorded && rec.sent[r.id] == nil {
		rec.sent[r.id] = rec.read(r, rec.page.driver.RequestBody)
	}
}

func (rec *Recording) ended(r *Request) {
	if rec != nil && r.Method != http.MethodGet && r.holdsData() && len(rec.received) < maxRecorded {
		rec.received[r.id] = rec.read(r, rec.page.driver.ResponseBody)
	}
}

func (rec *Recording) heard(message driver.SocketMessage) {
	if rec != nil && len(rec.messages) < maxRecorded {
		message.Data = message.Data[:min(len(message.Data), driver.MaxBodyBytes)]
		rec.messages = append(rec.messages, SocketMessage{message, time.Now()})
	}
}

// holdsData reports whether the answer is for a script to read, and not a page to be shown.
func (r Request) holdsData() bool {
	return r.IsJSON() || r.mediaType == "text/plain" || r.mediaType == "text/html" && (r.Type == "fetch" || r.Type == "xhr")
}

// Bodies returns what a request sent and was answered, as far as that is known.
func (rec *Recording) Bodies(r Request) (sent, received string) {
	rec.page.mu.Lock()
	out, in := rec.sent[r.id], rec.received[r.id]
	rec.page.mu.Unlock()
	return out.await(), in.await()
}

func (b *body) await() string {
	if b == nil {
		return ""
	}
	<-b.done
	return b.text
}

// SocketMessages returns the messages so far, oldest first.
func (rec *Recording) SocketMessages() []SocketMessage {
	rec.page.mu.Lock()
	defer rec.page.mu.Unlock()
	return slices.Clone(rec.messages)
}
