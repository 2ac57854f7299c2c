package escalate

import (
	"context"
	"image"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// ErrMovedOn means that the provider's picture no longer shows the page.
var ErrMovedOn = wire.Fail(wire.VisionAssistFailed, "the page moved on while the vision provider looked at it").
	WithRepair("wait for the page to settle, then call again")

// Screenshot is a picture of the viewport, and the moment that it shows.
type Screenshot struct {
	vision.Picture
	Page *browser.Page
	// scale is the picture's pixels per CSS pixel.
	scale      float64
	Generation uint64
}

// TakeScreenshot takes the picture that the provider is shown.
func TakeScreenshot(ctx context.Context, page *browser.Page) (Screenshot, error) {
	// A password field in a closed shadow root has to be painted over too.
	if _, err := page.RevealClosedRoots(ctx); err != nil {
		return Screenshot{}, err
	}
	s := Screenshot{Page: page, Generation: page.Generation()}
	shot, err := page.Screenshot(ctx, browser.Shot{})
	if err != nil {
		return Screenshot{}, err
	}
	if s.Picture, err = vision.NewPicture(shot.PNG); err != nil {
		return Screenshot{}, err
	}
	s.scale = shot.Scale * float64(s.Size().X) / float64(shot.Width)
	return s, nil
}

// RegionOf is the part of the picture that shows an element, and nil if none does.
func (s Screenshot) RegionOf(ctx context.Context, element browser.Element) (*wire.Region, error) {
	box, err := element.Box(ctx)
	if err != nil {
		return nil, err
	}
	whole := wire.Region{X: box.X * s.scale, Y: box.Y * s.scale, Width: box.Width * s.scale, Height: box.Height * s.scale}
	if box.Width == 0 || box.Height == 0 {
		return nil, nil
	}
	return s.Clip(whole), nil
}

// Clip keeps the part of a region that is in the picture, and is nil if none is.
func (s Screenshot) Clip(region wire.Region) *wire.Region {
	shown := vision.Rect(region).Intersect(image.Rectangle{Max: s.Size()})
	if shown.Empty() {
		return nil
	}
	return &wire.Region{X: float64(shown.Min.X), Y: float64(shown.Min.Y), Width: float64(shown.Dx()), Height: float64(shown.Dy())}
}

// Pick is the element that a proposal came to.
type Pick struct {
	resolve.Candidate
	Element    browser.Element
	context    string // what tells it from its twins
	confidence float64
	// Region is the part of the picture that the proposal rests on.
	Region wire.Region
}

// PointedAt is the element that a click means, which meant chooses from what
// is under the point. It returns a nil pick if that is none.
func (s Screenshot) PointedAt(ctx context.Context, click vision.Action, meant func(hit browser.Element, at driver.Point) (*Pick, error)) (*Pick, error) {
	x, y := *click.X, *click.Y
	if x >= float64(s.Size().X) || y >= float64(s.Size().Y) {
		return nil, vision.BadAnswer("the vision provider pointed outside the picture")
	}
	if s.Page.Generation() != s.Generation {
		return nil, ErrMovedOn
	}
	hit, spot, err := s.Page.ElementAt(ctx, driver.Point{X: x / s.scale, Y: y / s.scale})
	if err != nil || hit.Ref == 0 {
		return nil, err
	}
	picked, err := meant(hit, spot.InFrame)
	if picked != nil {
		picked.Region = wire.Region{X: x, Y: y, Width: 1, Height: 1}
	}
	return picked, err
}

// AskPick runs a script method that describes an element, or returns null.
func AskPick(ctx context.Context, frame *browser.Frame, method browser.Method[*resolve.Candidate], args any) (*Pick, error) {
	candidate, err := browser.Ask[*resolve.Candidate](ctx, frame, method, args)
	if candidate == nil || err != nil {
		return nil, err
	}
	candidate.Frame, candidate.Target.FramePath = string(frame.ID), frame.Path
	return &Pick{Candidate: *candidate, Element: browser.Element{Frame: frame, Ref: candidate.Ref}}, nil
}

// PickInAnyFrame returns the first frame's pick, or nil.
func PickInAnyFrame(ctx context.Context, page *browser.Page, method browser.Method[*resolve.Candidate], args any) (*Pick, error) {
	frames, err := page.Frames(ctx, nil)
	if err != nil {
		return nil, err
	}
	for _, frame := range frames {
		if picked, err := AskPick(ctx, frame, method, args); picked != nil || err != nil {
			return picked, err
		}
	}
	return nil, nil
}

// pinned takes a second picture, which goes nowhere, and returns the test of
// whether a pick made on the first still stands.
func (s Screenshot) pinned(ctx context.Context) (stands func(*Pick) bool, err error) {
	later, err := TakeScreenshot(ctx, s.Page)
	return func(p *Pick) bool { return s.Page.Generation() == s.Generation && s.Pins(later.Picture, p.Region) }, err
}

// Confirm declines a pick unless the page is still as the provider saw it.
func (s Screenshot) Confirm(ctx context.Context, p *Pick) error {
	stands, err := s.pinned(ctx)
	if err == nil && !stands(p) {
		return ErrMovedOn
	}
	return err
}
