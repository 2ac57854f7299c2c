// Package browser is the engine-neutral page: frames, dialogs, network, input
// and waiting, over a thin driver and one page script.
//
// No call hangs: an open dialog, a page that stops answering and a dead browser
// each end it with a *wire.Failure. A Page is safe for concurrent use.
package browser

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// Options configure a Page and the popups that it opens.
type Options struct {
	// OnPopup is told of each page that this one opens, before Effects reports it.
	OnPopup func(*Page)
	// DownloadDir is where finished downloads get their names.
	DownloadDir string
	// Secrets, if set, are painted over wherever a screenshot would show them.
	Secrets Secrets
	// Viewport is nil for the browser's own size.
	Viewport *wire.Viewport

	opener *Page
}

// Page is one tab.
type Page struct {
	id      string
	driver  driver.Page
	options Options
	done    chan struct{}
	refs    refTable

	mu      sync.Mutex
	changed chan struct{} // closed and replaced at every event
	state   State
	main    driver.FrameID
	loading map[driver.FrameID]bool
	// frameLoads counts the times that a frame stopped loading, one way or another.
	frameLoads uint64
	owners     map[driver.FrameID]int
	// lastShown are the child frames that the latest look found.
	lastShown []*Frame
	dialog    dialogState
	traffic   traffic
	console   []wire.ConsoleEntry
	effects   Effects
	fence     *Fence
}

// State is where a page stands.
type State struct {
	URL string
	// Generation grows on any input or navigation.
	Generation uint64
	// Navigations counts the main frame's, within a document too.
	Navigations uint64
	// Visits counts the navigations that changed the document or the URL.
	Visits uint64
	// Documents counts the main frame's documents.
	Documents uint64
	// Navigating means that another document was asked for and has not arrived.
	Navigating bool
	// Parsing means that the document has not reached DOMContentLoaded.
	Parsing bool
	// ErrorPage means that the browser shows its own page in place of URL.
	ErrorPage bool
	// Arrived is when the document did.
	Arrived time.Time
	// EarlierRequests counts the requests that came before the document's own.
	EarlierRequests uint64
	// HTTPStatus is the document's, or 0.
	HTTPStatus int
}

// Loaded reports whether the document is parsed and no other is on its way.
func (s State) Loaded() bool { return !s.Navigating && !s.Parsing }

// NewPage takes charge of a driver's page.
func NewPage(page driver.Page, options Options) *Page {
	main := page.Frames()[0]
	p := &Page{
		id:      uuid.NewString(),
		driver:  page,
		options: options,
		done:    make(chan struct{}),
		changed: make(chan struct{}),
		state:   State{URL: main.URL},
		main:    main.ID,
		loading: map[driver.FrameID]bool{},
		owners:  map[driver.FrameID]int{},
	}
	if p.state.URL == "" {
		p.state.URL = driver.BlankURL
	}
	page.Listen(p.handle)
	return p
}

// ID is the page's id on the wire.
func (p *Page) ID() string { return p.id }

// Opener is the page that opened this one, or nil.
func (p *Page) Opener() *Page { return p.options.opener }

// State returns where the page stands now.
func (p *Page) State() State {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

// URL is the main frame's address.
func (p *Page) URL() string { return p.State().URL }

// Generation grows on any input or navigation, the page's own too.
func (p *Page) Generation() uint64 { return p.State().Generation }

// Visits grows when the main frame lands on a new page.
func (p *Page) Visits() uint64 { return p.State().Visits }

// Touch records that a script is about to change the page.
func (p *Page) Touch() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state.Generation++
}

// Title is the document's title.
func (p *Page) Title(ctx context.Context) (string, error) {
	return Ask[string](ctx, p.Main(), "title", nil)
}

// Done is closed once the page has closed or crashed.
func (p *Page) Done() <-chan struct{} { return p.done }

// Activate brings the page to the front.
func (p *Page) Activate(ctx context.Context) error { return explain(p.driver.Activate(ctx)) }

// Close closes the page without asking it.
func (p *Page) Close(ctx context.Context) error { return explain(p.driver.Close(ctx)) }
