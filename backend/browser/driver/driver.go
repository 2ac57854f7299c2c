// Package driver is what an engine must supply: pages, frames, input and events.
//
// A driver decides nothing. Readiness, waiting, dialogs and read-back belong to
// the browser package, which works the same on every engine. Every method
// honours its context, and a lost browser releases every caller with ErrClosed.
package driver

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"time"
)

var (
	// ErrStale means that the frame or its document went away during the call.
	ErrStale = errors.New("the document was replaced")
	// ErrClosed means that the page closed or crashed, or the browser is gone.
	ErrClosed = errors.New("the page is gone")
	// ErrDownload means that a navigation turned into a download.
	ErrDownload = errors.New("the address is a download")
	// ErrNoHistory means that there is no entry to go back or forward to.
	ErrNoHistory = errors.New("there is no such history entry")
)

// BlankURL is the address of a page or frame that has loaded nothing yet.
const BlankURL = "about:blank"

// Options say how to start or reach a browser.
type Options struct {
	Executable string // empty searches the usual places
	Headless   bool
	ProfileDir string // a durable profile; empty is disposable
	OwnProfile bool   // bobby made ProfileDir
	TempDir    string // where a disposable profile is made
	AttachURL  string // a running browser, which Close leaves running
	// Remote is set when AttachURL is a WebDriver session that someone else started, and will end.
	Remote Remote
	// Running attaches to the owner's everyday Chrome: the one on RunningDir, or else any.
	Running    bool
	RunningDir string
	// KeepSignIns carries ProfileDir's session cookies from one run to the next.
	KeepSignIns bool
	Proxy       string // for all but loopback
	// Script is the page script. Run in a frame's isolated world, it defines
	// the global `bobby`; see script/src/main.ts.
	Script string
}

// AttachedHere reports whether AttachURL is on this machine, so that the paths
// which that browser reports mean something here.
func (o Options) AttachedHere() bool {
	address, err := url.Parse(o.AttachURL)
	return err == nil && (address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback())
}

// Browser is one browser process.
type Browser interface {
	NewContext(ctx context.Context, options ContextOptions) (Context, error)
	// Done is closed once the browser is gone.
	Done() <-chan struct{}
	Close(ctx context.Context) error
}

// ContextOptions configure one session's share of a browser.
type ContextOptions struct {
	// Isolated gives the context its own cookies and storage. Otherwise it
	// shares the profile's, and owns only the pages that it opened.
	Isolated bool
	// DownloadDir receives downloads, under names of the driver's choosing.
	DownloadDir string
	// Guard is asked before any frame, popup or redirect requests a document.
	// An error stops the request and is reported in a Blocked event. It is asked
	// again as a document arrives, and must be quick and not call the driver.
	Guard func(url string) error
	// Access answers for logins and certificates; without it, none is accepted.
	Access Access
}

// Context is a group of pages that end together.
type Context interface {
	// NewPage opens about:blank, 1280 by 800 CSS pixels when headless.
	NewPage(ctx context.Context) (Page, error)
	Close(ctx context.Context) error
}

// FrameID identifies a frame for as long as it is attached.
type FrameID string

// Frame is a page's main frame or one of its descendants.
type Frame struct {
	ID     FrameID
	Parent FrameID // empty for the main frame
	URL    string
}

// Page is one tab.
type Page interface {
	Bodies

	// Listen delivers the page's events in order, those so far first. The
	// listener must not block or call the driver. An event that the browser sent
	// before a reply is delivered before that call returns.
	Listen(listener func(Event))
	// Frames costs no round trip. The main frame is first; parents precede children.
	Frames() []Frame

	// Navigate, Traverse and Reload return once the new document has committed
	// and its Navigated event was delivered. None of them submits a form again.
	Navigate(ctx context.Context, url string) error
	Traverse(ctx context.Context, delta int) error
	Reload(ctx context.Context) error

	// Call awaits bobby.call(method, args) in the frame's isolated world, where
	// args and the result are JSON text. It installs the script if need be.
	Call(ctx context.Context, frame FrameID, method string, args json.RawMessage) (json.RawMessage, error)
	// FrameOwner gives the element that holds a frame to bobby.adopt in the
	// parent frame, and returns that ref.
	FrameOwner(ctx context.Context, frame FrameID) (ref int, err error)
	// RevealClosedRoots gives the frame's closed shadow roots to
	// bobby.addClosedRoot, and returns how many there are. It is slow.
	RevealClosedRoots(ctx context.Context, frame FrameID) (int, error)
	// Evaluate awaits an expression in the main frame's own world.
	Evaluate(ctx context.Context, expression string) (json.RawMessage, error)

	// Input is trusted, and returns when the page has handled it: while a dialog
	// that it opened is up, that is not until ctx ends.
	Pointer(ctx context.Context, steps ...PointerStep) error
	Press(ctx context.Context, frame FrameID, keys ...Key) error
	// InsertText replaces the selection of the focused field, as a paste
	// would, and then presses the keys.
	InsertText(ctx context.Context, frame FrameID, text string, then ...Key) error
	// SetFiles sets the files of the input that bobby.element(ref) returns.
	SetFiles(ctx context.Context, frame FrameID, ref int, paths []string) error
	// CatchChooser runs press, and gives the file input whose chooser it opens to
	// bobby.hold in place of showing it. It returns that ref, or 0 after the limit.
	CatchChooser(ctx context.Context, frame FrameID, limit time.Duration, press func() error) (ref int, err error)
	AnswerDialog(ctx context.Context, accept bool, text string) error

	// SetFence has each request of the page, and the first of a tab that it
	// opens, stopped if the fence says so. Nil takes the fence down.
	SetFence(ctx context.Context, fence Fence) error

	// Screenshot returns a PNG of the viewport, or of the whole page.
	Screenshot(ctx context.Context, fullPage bool) ([]byte, error)
	// PDF prints the page.
	PDF(ctx context.Context) ([]byte, error)
	// Resize sets the viewport, in CSS pixels.
	Resize(ctx context.Context, width, height int) error
	Activate(ctx context.Context) error
	// Close does not ask the page, so a hung page closes too.
	Close(ctx context.Context) error
}
