package intent

import (
	"context"
	"image"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

var errMovedOn = wire.Fail(wire.VisionAssistFailed, "the page moved on while the vision provider looked at it").
	WithRepair("wait for the page to settle, then call again")

// sight is a picture of the viewport, and the moment that it shows.
type sight struct {
	vision.Picture
	page *browser.Page
	// scale is the picture's pixels per CSS pixel.
	scale      float64
	generation uint64
}

func takeSight(ctx context.Context, page *browser.Page) (sight, error) {
	// A password field in a closed shadow root has to be painted over too.
	if _, err := page.RevealClosedRoots(ctx); err != nil {
		return sight{}, err
	}
	s := sight{page: page, generation: page.Generation()}
	shot, err := page.Screenshot(ctx, browser.Shot{})
	if err != nil {
		return sight{}, err
	}
	if s.Picture, err = vision.NewPicture(shot.PNG); err != nil {
		return sight{}, err
	}
	s.scale = shot.Scale * float64(s.Size().X) / float64(shot.Width)
	return s, nil
}

// regionOf is the part of the picture that shows an element, and nil if none does.
func (s sight) regionOf(ctx context.Context, element browser.Element) (*wire.Region, error) {
	box, err := element.Box(ctx)
	if err != nil {
		return nil, err
	}
	whole := wire.Region{X: box.X * s.scale, Y: box.Y * s.scale, Width: box.Width * s.scale, Height: box.Height * s.scale}
	if box.Width == 0 || box.Height == 0 {
		return nil, nil
	}
	return s.clip(whole), nil
}

// clip keeps the part of a region that is in the picture, and is nil if none is.
func (s sight) clip(region wire.Region) *wire.Region {
	shown := vision.Rect(region).Intersect(image.Rectangle{Max: s.Size()})
	if shown.Empty() {
		return nil
	}
	return &wire.Region{X: float64(shown.Min.X), Y: float64(shown.Min.Y), Width: float64(shown.Dx()), Height: float64(shown.Dy())}
}

// pick is the element that a proposal came to.
type pick struct {
	resolve.Candidate
	element    browser.Element
	context    string // what tells it from its twins
	confidence float64
	// region is the part of the picture that the proposal rests on.
	region wire.Region
}

// pointedAt asks the page script's method which element a click means. It
// returns a nil pick if that is none.
func (s sight) pointedAt(ctx context.Context, click vision.Action, method string, want resolve.Want) (*pick, error) {
	x, y := *click.X, *click.Y
	if x >= float64(s.Size().X) || y >= float64(s.Size().Y) {
		return nil, vision.BadAnswer("the vision provider pointed outside the picture")
	}
	if s.page.Generation() != s.generation {
		return nil, errMovedOn
	}
	hit, spot, err := s.page.ElementAt(ctx, driver.Point{X: x / s.scale, Y: y / s.scale})
	if err != nil || hit.Ref == 0 {
		return nil, err
	}
	picked, err := askPick(ctx, hit.Frame, method, hit.Args("point", spot.InFrame, "want", want))
	if picked != nil {
		picked.region = wire.Region{X: x, Y: y, Width: 1, Height: 1}
	}
	return picked, err
}

// askPick runs a script method that describes an element, or returns null.
func askPick(ctx context.Context, frame *browser.Frame, method string, args any) (*pick, error) {
	candidate, err := browser.Ask[*resolve.Candidate](ctx, frame, method, args)
	if candidate == nil || err != nil {
		return nil, err
	}
	candidate.Frame, candidate.Target.FramePath = string(frame.ID), frame.Path
	return &pick{Candidate: *candidate, element: browser.Element{Frame: frame, Ref: candidate.Ref}}, nil
}

// pickInAnyFrame returns the first frame's pick, or nil.
func pickInAnyFrame(ctx context.Context, page *browser.Page, method string, args any) (*pick, error) {
	frames, err := page.Frames(ctx, nil)
	if err != nil {
		return nil, err
	}
	for _, frame := range frames {
		if picked, err := askPick(ctx, frame, method, args); picked != nil || err != nil {
			return picked, err
		}
	}
	return nil, nil
}

// pinned takes a second picture, which goes nowhere, and returns the test of
// whether a pick made on the first still stands.
func (s sight) pinned(ctx context.Context) (stands func(*pick) bool, err error) {
	later, err := takeSight(ctx, s.page)
	return func(p *pick) bool { return s.page.Generation() == s.generation && s.Pins(later.Picture, p.region) }, err
}

// confirm declines a pick unless the page is still as the provider saw it.
func (s sight) confirm(ctx context.Context, p *pick) error {
	stands, err := s.pinned(ctx)
	if err == nil && !stands(p) {
		return errMovedOn
	}
	return err
}
