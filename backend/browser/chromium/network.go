package chromium

import (
	"cmp"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

var (
	// Chromium need keep no bodies, except while a submit is judged.
	watchNetwork   = proto.NetworkEnable{MaxTotalBufferSize: new(0), MaxResourceBufferSize: new(0), MaxPostDataSize: new(1)}
	pauseDocuments = proto.FetchEnable{HandleAuthRequests: true, Patterns: []*proto.FetchRequestPattern{
		{URLPattern: "*", ResourceType: proto.NetworkResourceTypeDocument}, pauseAnswers,
	}}
)

// request is one in flight. Chromium never ends those whose document has gone.
type request struct {
	session  *session
	frame    driver.FrameID
	document string
	kind     string
}

// networkEvent holds what bobby reads of the Network and Fetch events, which
// are too frequent to decode whole.
type networkEvent struct {
	RequestID string         `json:"requestId"`
	LoaderID  string         `json:"loaderId"`
	FrameID   driver.FrameID `json:"frameId"`
	Type      string         `json:"type"`
	URL       string         `json:"url"`
	ErrorText string         `json:"errorText"`
	Request   struct {
		URL    string `json:"url"`
		Method string `json:"method"`
	} `json:"request"`
	Response response  `json:"response"`
	Redirect *response `json:"redirectResponse"`
}

type response struct {
	Status    int    `json:"status"`
	MediaType string `json:"mimeType"`
}

func requestKind(resourceType string) string {
	switch kind := strings.ToLower(resourceType); kind {
	case "document", "fetch", "xhr", "eventsource", "websocket", "script", "stylesheet", "image", "font", "media", "ping":
		return kind
	default:
		return "other"
	}
}

func (s *session) onRequest(e *networkEvent) {
	p := s.page
	if !strings.HasPrefix(e.Request.URL, "http") && !strings.HasPrefix(e.Request.URL, "ws") {
		return
	}
	// A worker's own script ends in the worker's target, and a preflight is part of another request.
	if s.root != "" && e.LoaderID == "" && e.Type != "websocket" {
		return
	}
	if e.Redirect != nil {
		s.onResponse(&networkEvent{RequestID: e.RequestID, Response: *e.Redirect})
	}
	r := request{session: s, frame: cmp.Or(e.FrameID, s.root, p.Main()), document: e.LoaderID, kind: requestKind(e.Type)}
	if r.kind == "document" {
		p.Begin(r.frame, e.LoaderID)
	}
	p.requests[e.RequestID] = r
	p.Request(driver.RequestStarted{ID: e.RequestID, Frame: r.frame, Method: e.Request.Method, URL: e.Request.URL, Type: r.kind})
}

func (s *session) onResponse(e *networkEvent) {
	if _, known := s.page.requests[e.RequestID]; known {
		s.page.Emit(driver.ResponseStarted{ID: e.RequestID, Status: e.Response.Status, MediaType: e.Response.MediaType})
	}
}

func (s *session) onData(e *networkEvent) {
	if _, known := s.page.requests[e.RequestID]; known {
		s.page.Emit(driver.DataReceived{ID: e.RequestID})
	}
}

func (s *session) onRequestEnded(e *networkEvent) {
	p := s.page
	r, known := p.requests[e.RequestID]
	if !known {
		return
	}
	delete(p.requests, e.RequestID)
	p.Emit(driver.RequestEnded{ID: e.RequestID, Error: e.ErrorText})
	// After any other error, the frame goes on to the error page.
	if r.kind == "document" && e.ErrorText == abortedError {
		p.Abort(r.frame, r.document, tab.ErrAbandoned)
	}
}

func (s *session) onSocket(e *networkEvent) {
	e.Type, e.Request.Method, e.Request.URL = "websocket", "GET", e.URL
	s.onRequest(e)
}

// onSocketOpened ends a WebSocket's request with its handshake, as Firefox does.
func (s *session) onSocketOpened(e *networkEvent) {
	s.onResponse(e)
	s.onRequestEnded(e)
}

func (p *page) endRequests(gone func(request) bool) {
	for id, r := range p.requests {
		if gone(r) {
			delete(p.requests, id)
			p.Emit(driver.RequestEnded{ID: id, Error: abortedError})
		}
	}
}
