package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	maxRequests = 1000
	maxURLBytes = 8 << 10
	// A fetch whose body the page never reads never ends, so one that has been
	// answered and silent for this long counts as over.
	unreadAfter = 750 * time.Millisecond
	// A request unanswered for this long is taken for a long poll.
	longLivedAfter = 5 * time.Second
)

// ReportLag is how late a browser may tell of a request.
const ReportLag = 50 * time.Millisecond

// Request is one request of the page or of one of its frames.
type Request struct {
	wire.NetworkEntry
	// Main marks a request for the main frame's document.
	Main    bool
	Started time.Time

	id        string
	frame     driver.FrameID
	number    uint64
	stream    bool
	mediaType string
	answered  time.Time
	lastHeard time.Time
	ended     time.Time
}

// Pending reports whether the request has had neither an answer nor an error.
func (r Request) Pending() bool { return r.Status == 0 && r.ended.IsZero() }

// Abandoned reports whether the request ended without an answer.
func (r Request) Abandoned() bool { return r.Status == 0 && !r.ended.IsZero() }

// ID is the same for a request and its redirects.
func (r Request) ID() string { return r.id }

// IsAmongFirst reports whether the request began before RequestCount returned count.
func (r Request) IsAmongFirst(count uint64) bool { return r.number <= count }

// IsStream reports whether the request stays open by design.
func (r Request) IsStream() bool { return r.stream }

// IsJSON reports whether it was answered with JSON.
func (r Request) IsJSON() bool { return strings.HasSuffix(r.mediaType, "json") }

// IsFinished reports whether the browser has said that the request is over.
func (r Request) IsFinished() bool { return !r.ended.IsZero() }

// Answered is when the response's headers came, or zero.
func (r Request) Answered() time.Time { return r.answered }

// Ended is when the request stopped counting as in flight, or zero.
func (r Request) Ended() time.Time {
	now := time.Now()
	if end := r.endAt(now); end.Before(now) {
		return end
	}
	return time.Time{}
}

// endAt is when the request stopped counting as in flight, or now if it still does.
func (r Request) endAt(now time.Time) time.Time {
	if !r.ended.IsZero() {
		return r.ended
	}
	if r.Type == "fetch" && r.Status != 0 && !r.stream && now.Sub(r.lastHeard) > unreadAfter {
		return r.lastHeard
	}
	return now
}

// IgnoredBy reports whether a networkQuiet condition leaves the request out.
func (r Request) IgnoredBy(c wire.Condition) bool {
	longLived := r.stream || r.ended.IsZero() && time.Since(r.Started) > longLivedAfter
	return c.IgnoreLongLived && longLived ||
		slices.ContainsFunc(c.IgnoreURLSubstrings, func(part string) bool { return strings.Contains(r.URL, part) }) ||
		slices.ContainsFunc(c.IgnoreResourceTypes, func(kind string) bool { return strings.EqualFold(kind, r.Type) })
}

// traffic is the page's latest requests, oldest first.
type traffic struct {
	requests []*Request
	count    uint64
	// hasSockets means that the page has opened a WebSocket.
	hasSockets bool
	recording  *Recording
}

func (t *traffic) find(id string) *Request {
	for _, request := range slices.Backward(t.requests) {
		if request.id == id {
			return request
		}
	}
	return nil
}

func (t *traffic) record(event driver.Event) {
	now := time.Now()
	switch e := event.(type) {
	case driver.RequestStarted:
		t.start(e, now)
	case driver.ResponseStarted:
		if r := t.find(e.ID); r != nil {
			r.Status, r.mediaType, r.answered, r.lastHeard = e.Status, e.MediaType, now, now
			r.stream = r.stream || e.MediaType == "text/event-stream"
		}
	case driver.DataReceived:
		if r := t.find(e.ID); r != nil {
			r.lastHeard = now
		}
	case driver.RequestEnded:
		if r := t.find(e.ID); r != nil && r.ended.IsZero() {
			r.Error, r.ended = e.Error, now
			t.recording.ended(r)
		}
	case driver.SocketMessage:
		t.recording.heard(e)
	}
}

const statusRedirected = 302

func (t *traffic) start(e driver.RequestStarted, now time.Time) {
	if !strings.HasPrefix(e.URL, "http") && !strings.HasPrefix(e.URL, "ws") {
		return
	}
	if redirected := t.find(e.ID); redirected != nil {
		redirected.ended = now
		if redirected.Status == 0 {
			redirected.Status, redirected.answered = statusRedirected, now
		}
	}
	if len(t.requests) >= maxRequests {
		// Requests in flight are dropped last, so that a flood can't make the page look quiet.
		oldest := max(0, slices.IndexFunc(t.requests, func(r *Request) bool { return !r.ended.IsZero() }))
		t.requests = slices.Delete(t.requests, oldest, oldest+1)
	}
	t.count++
	t.requests = append(t.requests, &Request{
		NetworkEntry: wire.NetworkEntry{Method: e.Method, URL: e.URL[:min(len(e.URL), maxURLBytes)], Type: e.Type},
		id:           e.ID, frame: e.Frame, number: t.count, Started: now,
		stream: e.Type == "eventsource" || e.Type == "websocket",
	})
	t.hasSockets = t.hasSockets || e.Type == "websocket"
	t.recording.started(t.requests[len(t.requests)-1])
}

// documentReplaced ends what the frame's old document had in flight, which no
// engine reliably reports, and returns the new document's status and how many requests came before it.
func (t *traffic) documentReplaced(frame driver.FrameID, main bool) (status int, earlier uint64) {
	var document *Request
	for _, r := range slices.Backward(t.requests) {
		if r.frame == frame && r.Type == "document" {
			document = r
			break
		}
	}
	for _, r := range t.requests {
		if r != document && r.ended.IsZero() && (main || r.frame == frame) {
			r.ended = time.Now()
		}
	}
	if document == nil {
		return 0, 0
	}
	return document.Status, document.number - 1
}

// RequestCount marks this moment for Requests.
func (p *Page) RequestCount() uint64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.traffic.count
}

// DocumentRequests are those since the main frame's document, its own included.
func (p *Page) DocumentRequests() []Request { return p.Requests(p.State().EarlierRequests) }

// Requests returns those that began after the first `after`, oldest first.
func (p *Page) Requests(after uint64) []Request {
	frames := p.driver.Frames()
	p.mu.Lock()
	defer p.mu.Unlock()
	requests := make([]Request, 0, min(p.traffic.count-after, maxRequests))
	for _, r := range p.traffic.requests {
		detached := r.frame != "" && !slices.ContainsFunc(frames, func(f driver.Frame) bool { return f.ID == r.frame })
		if detached && r.ended.IsZero() {
			r.ended = time.Now()
		}
		if r.number > after {
			request := *r
			request.Main = r.frame == p.main && r.Type == "document"
			requests = append(requests, request)
		}
	}
	return requests
}

// AwaitAnswers waits, up to the limit, for the chosen requests that are pending
// now, and reports whether there were any. It gives up on one once it is maxAge old.
func (p *Page) AwaitAnswers(ctx context.Context, limit, maxAge time.Duration, chosen func(Request) bool) (bool, error) {
	awaited := slices.DeleteFunc(p.DocumentRequests(), func(r Request) bool { return !r.Pending() || time.Since(r.Started) > maxAge || !chosen(r) })
	if len(awaited) == 0 {
		return false, nil
	}
	youngest := awaited[len(awaited)-1]
	_, err := p.awaitLocked(ctx, min(limit, maxAge-time.Since(youngest.Started)), func() bool {
		return !slices.ContainsFunc(awaited, func(then Request) bool {
			now := p.traffic.find(then.id)
			// A script runs only once all of it is there; a fetch is handed over with its headers.
			return now != nil && now.ended.IsZero() && (now.Status == 0 || now.Type != "fetch")
		})
	})
	return true, err
}

// QuietFor is how long, counting from since at the earliest, no more requests
// than the condition allows have been in flight. It is negative while more are.
func (p *Page) QuietFor(c wire.Condition, since time.Time) time.Duration {
	return quietFor(p.Requests(0), c, since, time.Now())
}

func quietFor(requests []Request, c wire.Condition, since, now time.Time) time.Duration {
	requests = slices.DeleteFunc(requests, func(r Request) bool { return r.IgnoredBy(c) || r.endAt(now).Before(since) })
	lastBusy := since
	for _, ending := range requests {
		at, inFlight := ending.endAt(now), 0
		for _, r := range requests {
			if !r.Started.After(at) && !r.endAt(now).Before(at) {
				inFlight++
			}
		}
		if inFlight > c.MaxInFlight && at.Equal(now) {
			return -1
		}
		if inFlight > c.MaxInFlight && at.After(lastBusy) {
			lastBusy = at
		}
	}
	return now.Sub(lastBusy)
}
