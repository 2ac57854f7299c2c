package driver

// Event is one of the types in this file.
type Event any

// NavigationStarted means that a frame began to load another document.
// Navigated or NavigationAborted follows.
type NavigationStarted struct{ Frame FrameID }

// NavigationAborted means that the frame keeps its document after all.
type NavigationAborted struct{ Frame FrameID }

// Navigated means that a frame has a new URL.
type Navigated struct {
	Frame        FrameID
	URL          string
	SameDocument bool
	// Failed means that the frame shows the browser's error page for URL.
	Failed bool
}

// ContentLoaded is a frame's DOMContentLoaded.
type ContentLoaded struct{ Frame FrameID }

// FramesChanged means that a frame was attached or detached.
type FramesChanged struct{}

// Blocked means that the context's Guard stopped a document request, or its Access had no login for one.
type Blocked struct {
	Frame FrameID
	Err   error
}

// RequestStarted is a request of any frame. A redirect repeats the ID.
type RequestStarted struct {
	ID     string
	Frame  FrameID
	Method string
	URL    string
	// Type is document, fetch, xhr, eventsource, websocket, script, stylesheet,
	// image, font, media, ping or other.
	Type string
}

// ResponseStarted means that a request's headers arrived.
type ResponseStarted struct {
	ID        string
	Status    int
	MediaType string
}

// DataReceived means that more of a response's body arrived. An engine that
// reports the end of a body whether or not the page reads it need not send it.
type DataReceived struct{ ID string }

// RequestEnded means that a request finished, or failed with Error.
type RequestEnded struct {
	ID    string
	Error string
}

// DialogOpened is an alert, confirm, prompt or beforeunload.
type DialogOpened struct{ Type, Message string }

// DialogClosed means that the open dialog was answered.
type DialogClosed struct{ Accepted bool }

// ConsoleMessage is a console call or an uncaught error. Level is debug, info, warn or error.
type ConsoleMessage struct{ Level, Text string }

// PopupOpened is a page that this one opened, with or without an opener.
type PopupOpened struct{ Page Page }

// DownloadStarted carries the name that the site suggested, unchecked.
type DownloadStarted struct{ ID, SuggestedName string }

// DownloadEnded says where the file is; if it failed, Path is empty and Cause says why.
type DownloadEnded struct{ ID, Path, Cause string }

// Closed is a page's last event.
type Closed struct{ Crashed bool }
