package firefox

import (
	"cmp"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

const abortedError = "NS_BINDING_ABORTED"

type networkEvent struct {
	Context    driver.FrameID `json:"context"`
	Navigation string         `json:"navigation"`
	IsBlocked  bool           `json:"isBlocked"`
	ErrorText  string         `json:"errorText"`
	Request    struct {
		ID          string `json:"request"`
		URL         string `json:"url"`
		Method      string `json:"method"`
		Destination string `json:"destination"`
		Initiator   string `json:"initiatorType"`
		Headers     []struct {
			Name  string
			Value struct{ Value string }
		} `json:"headers"`
	} `json:"request"`
	Response struct {
		Status    int    `json:"status"`
		MediaType string `json:"mimeType"`
	} `json:"response"`
}

var (
	kindByDestination = map[string]string{
		"document": "document", "iframe": "document", "frame": "document", "object": "document", "embed": "document",
		"script": "script", "worker": "script", "style": "stylesheet", "image": "image", "font": "font",
		"audio": "media", "video": "media", "track": "media",
	}
	kindByInitiator = map[string]string{"fetch": "fetch", "xmlhttprequest": "xhr", "beacon": "ping", "ping": "ping"}
)

func (e *networkEvent) kind() string {
	if e.Navigation != "" {
		return "document"
	}
	for _, header := range e.Request.Headers {
		if strings.EqualFold(header.Name, "Sec-WebSocket-Version") {
			return "websocket"
		}
		if strings.EqualFold(header.Name, "Accept") && header.Value.Value == "text/event-stream" && e.Request.Initiator != "fetch" {
			return "eventsource"
		}
	}
	return cmp.Or(kindByDestination[e.Request.Destination], kindByInitiator[e.Request.Initiator], "other")
}

func (b *browser) onRequest(e *networkEvent) {
	if b.frames[e.Context] != nil || e.kind() != "document" {
		b.admit(e)
		return
	}
	// A popup's first request can come before the news of the popup.
	b.describe(e.Context, func(info *frameEvent) {
		b.onCreated(info)
		b.admit(e)
	})
}

// admit reports a request, and lets it go on unless the guard objects.
func (b *browser) admit(e *networkEvent) {
	request := object{"request": e.Request.ID}
	f, kind := b.frames[e.Context], e.kind()
	if f != nil && !strings.HasPrefix(e.Request.URL, "data:") {
		if e.Navigation != "" {
			f.page.Begin(f.id, e.Navigation)
		}
		b.requests[e.Request.ID] = f.page
		f.page.Request(driver.RequestStarted{ID: e.Request.ID, Frame: f.id, Method: e.Request.Method, URL: e.Request.URL, Type: kind})
	}
	switch {
	case !e.IsBlocked:
	case f == nil || f.page.admits(e):
		b.send("network.continueRequest", request)
	default:
		b.send("network.failRequest", request)
	}
}

func (b *browser) onResponse(e *networkEvent) {
	if p := b.requests[e.Request.ID]; p != nil {
		mediaType, _, _ := strings.Cut(e.Response.MediaType, ";")
		p.Emit(driver.ResponseStarted{ID: e.Request.ID, Status: e.Response.Status, MediaType: mediaType})
	}
}

func (b *browser) onRequestEnded(e *networkEvent) {
	if p := b.requests[e.Request.ID]; p != nil {
		delete(b.requests, e.Request.ID)
		p.Emit(driver.RequestEnded{ID: e.Request.ID, Error: e.ErrorText})
		// After any other error, the frame goes on to the error page.
		if e.Navigation != "" && e.ErrorText == abortedError {
			p.Abort(e.Context, e.Navigation, tab.ErrAbandoned)
		}
	}
}
