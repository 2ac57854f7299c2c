package driver

import "context"

// MaxBodyBytes bounds a body that is kept.
const MaxBodyBytes = 512 << 10

// Bodies lets a page's requests be read while a submit is judged.
type Bodies interface {
	// KeepBodies has the browser keep the bodies of the requests that begin from now
	// on, until stop is called. With sockets, SocketMessage events come meanwhile.
	KeepBodies(ctx context.Context, sockets bool) (stop func(), err error)
	// RequestBody is what a request sent, and ResponseBody what it was answered, once it has ended.
	RequestBody(ctx context.Context, frame FrameID, id string) (string, error)
	ResponseBody(ctx context.Context, frame FrameID, id string) (string, error)
}

// SocketMessage is a message on a WebSocket or, with Closed, its end.
type SocketMessage struct {
	Socket       string
	Sent, Closed bool
	Data         string
}
