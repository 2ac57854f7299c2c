package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// childLimit keeps one stuck frame, such as an advert's, from holding up the page.
const childLimit = 5 * time.Second

// Frame is a document of a page, with the way to it.
type Frame struct {
	ID  driver.FrameID
	URL string
	// Path is the frame's wire.Target.FramePath; empty for the main frame.
	Path []string
	// BehindModal means that a modal of an enclosing frame covers it.
	BehindModal bool

	title   string // what the parent calls it
	page    *Page
	parent  *Frame
	owner   int // the ref, in parent, of the element that holds it
	loading bool
}

// Main is the page's main frame.
func (p *Page) Main() *Frame { return &Frame{ID: p.main, URL: p.URL(), page: p} }

// ownerView is what a parent sees of the element that holds a frame.
type ownerView struct {
	Shown       bool
	Selector    string
	Title       string
	Selected    bool // it matches the step of the path that was asked for
	BehindModal bool
	HasSource   bool
}

// Frames returns the frames that a person can see, main first and parents before
// children. A path keeps only the frames that it leads to, and those inside them.
func (p *Page) Frames(ctx context.Context, path []string) ([]*Frame, error) {
	all := p.driver.Frames()
	frames := []*Frame{p.Main()}
	for i := 0; i < len(frames); i++ {
		children, err := frames[i].children(ctx, all, path)
		if err != nil && (i == 0 || !skippable(ctx, err)) {
			return nil, err
		}
		frames = append(frames, children...)
	}
	if len(path) == 0 {
		p.mu.Lock()
		p.lastShown = slices.Clone(frames[1:])
		p.mu.Unlock()
	}
	return slices.DeleteFunc(frames, func(f *Frame) bool { return len(f.Path) < len(path) }), nil
}

func (f *Frame) children(ctx context.Context, all []driver.Frame, path []string) ([]*Frame, error) {
	ctx, cancel := f.bound(ctx)
	defer cancel()
	var children []*Frame
	var owners []int
	for _, frame := range all {
		if frame.Parent != f.ID {
			continue
		}
		owner, err := f.page.ownerOf(ctx, frame.ID)
		if err != nil && skippable(ctx, err) {
			continue
		} else if err != nil {
			return nil, err
		}
		children = append(children, &Frame{ID: frame.ID, URL: frame.URL, page: f.page, parent: f, owner: owner})
		owners = append(owners, owner)
	}
	if len(children) == 0 {
		return nil, nil
	}
	args := Args{"refs": owners}
	if len(f.Path) < len(path) {
		args["step"] = path[len(f.Path)]
	}
	views, err := Ask[[]ownerView](ctx, f, "viewFrameOwners", args)
	if err != nil {
		return nil, err
	}
	var shown []*Frame
	for i, child := range children {
		if view := views[i]; view.Shown && view.Selected {
			child.Path = append(slices.Clone(f.Path), view.Selector)
			child.title = view.Title
			child.BehindModal = f.BehindModal || view.BehindModal
			child.loading = f.page.isLoading(child.ID) || view.HasSource && (child.URL == "" || child.URL == driver.BlankURL)
			shown = append(shown, child)
		}
	}
	return shown, nil
}

func (p *Page) likelyShown() []*Frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lastShown
}

func (p *Page) isLoading(frame driver.FrameID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.loading[frame]
}

func (p *Page) ownerOf(ctx context.Context, frame driver.FrameID) (int, error) {
	p.mu.Lock()
	owner, known := p.owners[frame]
	p.mu.Unlock()
	if known {
		return owner, nil
	}
	err := p.do(ctx, answerLimit, func(ctx context.Context) (err error) {
		owner, err = p.driver.FrameOwner(ctx, frame)
		return err
	})
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.owners[frame] = owner
	}
	return owner, err
}

func (f *Frame) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.parent == nil {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, childLimit, ErrStale)
}

// skippable reports whether an error is one child frame's own trouble.
func skippable(ctx context.Context, err error) bool {
	return ctx.Err() == nil && !errors.Is(err, ErrClosed) && wire.HasCode(err, wire.BrowserCommandFailed)
}

// LoadedFrames is Frames once those that a person can see have loaded, or the limit has passed.
func (p *Page) LoadedFrames(ctx context.Context, limit time.Duration) ([]*Frame, error) {
	for deadline := time.Now().Add(limit); ; {
		p.mu.Lock()
		loads := p.frameLoads
		p.mu.Unlock()
		frames, err := p.Frames(ctx, nil)
		if err != nil || !slices.ContainsFunc(frames, func(f *Frame) bool { return f.loading }) {
			return frames, err
		}
		if loaded, err := p.awaitLocked(ctx, time.Until(deadline), func() bool { return p.frameLoads != loads }); !loaded {
			return frames, err
		}
	}
}

// RevealClosedRoots makes closed shadow roots visible to the page script, and
// reports whether there are any. It is slow on a large page.
func (p *Page) RevealClosedRoots(ctx context.Context) (bool, error) {
	frames, err := p.Frames(ctx, nil)
	if err != nil {
		return false, err
	}
	found := false
	for _, frame := range frames {
		bounded, cancel := frame.bound(ctx)
		err := p.do(bounded, answerLimit, func(ctx context.Context) error {
			count, err := p.driver.RevealClosedRoots(ctx, frame.ID)
			found = found || count > 0
			return err
		})
		cancel()
		if err != nil && !skippable(ctx, err) {
			return false, err
		}
	}
	return found, nil
}
