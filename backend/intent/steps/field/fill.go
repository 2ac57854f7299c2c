// Package field fills a control through its widget, and reads it back.
package field

import (
	"context"
	"errors"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/click"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/resolve"
	"bobby/backend/site"
	"bobby/backend/widget"
	"bobby/backend/wire"
)

// Filling is one fill, from the seek to the last read-back.
type Filling struct {
	control.Control
	Seek  control.Seek
	Field widget.Field
	// paths are the files to upload, as the caller named them.
	paths []string
	// Admit may turn the resolved control down before anything is done to it.
	Admit control.Readiness

	Validity *wire.Validity
	Err      error
}

var wantOf = map[wire.ActionKind]resolve.Want{
	wire.SetText: resolve.WantText, wire.SelectOne: resolve.WantSelect, wire.SelectMany: resolve.WantSelect,
	wire.SetChecked: resolve.WantCheck, wire.SetFiles: resolve.WantFile, wire.Clear: resolve.WantClear,
}

// NewFilling prepares a fill.
func NewFilling(in wire.Fill) *Filling {
	f := &Filling{Seek: control.AimAt(in.Aim, wantOf[in.Value.Kind]), Field: widget.Field{Action: in.Value}, paths: in.Value.Paths, Admit: control.AlwaysReady}
	if in.Value.Kind == wire.SelectOne {
		f.Seek.Options = []string{steps.ValueOr(in.Value.Value, "")}
	} else {
		f.Seek.Options = in.Value.Values
	}
	f.Seek.HasEnds = in.Value.Kind == wire.SetText && widget.IsRange(steps.ValueOr(in.Value.Value, ""))
	return f
}

// Fill carries out one fill, confirms it and reports it.
func Fill(ctx context.Context, c *steps.Command, f *Filling) error {
	if Apply(ctx, c, f); f.Err == nil {
		Confirm(ctx, c, f)
	}
	c.Add(ReadBackEvidence(c, f)...)
	return control.Conclude(c, f.Control, f.Err)
}

// Apply resolves the control, acts on it and reads it straight back.
func Apply(ctx context.Context, c *steps.Command, f *Filling) {
	superviseFill(ctx, c, f, func() { tryFill(ctx, c, f) })
}

func tryFill(ctx context.Context, c *steps.Command, f *Filling) {
	if f.Err = prepareFill(ctx, c, f); f.Err != nil {
		return
	}
	after, err := f.Field.Operate(ctx)
	f.Sensitive = f.Sensitive || f.Field.Sensitive
	obstacle, blocked := errors.AsType[*browser.Obstacle](err)
	switch {
	case err == nil:
		f.Err = f.judge(after)
	case blocked:
		f.Err = f.BlockedBy(obstacle)
	case errors.Is(err, browser.ErrStale):
		if f.Err = signedOut(ctx, c, f); f.Err == nil {
			f.Err = f.Field.Unverified("went away before it could be read back", "look at the page: the input may have moved it on")
		}
	default:
		f.Err = err
	}
}

// prepareFill finds the filling's control and makes it ready.
func prepareFill(ctx context.Context, c *steps.Command, f *Filling) (err error) {
	f.Field.Page, f.Field.Host, f.Field.Action.Paths = c.Page, fillHost{c.Host, c, f}, nil
	for _, asked := range f.paths {
		path, err := c.Host.UploadPath(asked)
		if err != nil {
			return err
		}
		f.Field.Action.Paths = append(f.Field.Action.Paths, path)
	}
	f.Control, err = find.Ready(ctx, c, f.Seek, func(k control.Control) error {
		if err := f.Admit(k); err != nil {
			return err
		}
		f.Field.Target = k.Target
		if documents := c.Page.State().Documents; c.SpiedDocument != documents {
			c.SpiedDocument = documents
			c.Page.SpyOnTimers(ctx)
		}
		err := f.Field.Prepare(ctx, k.Element)
		if early, ok := errors.AsType[widget.NotYetError](err); ok {
			return control.NotYet(early.Unwrap())
		}
		return err
	})
	return err
}

// fillHost is the widget.Host of one filling.
type fillHost struct {
	steps.Host
	c *steps.Command
	f *Filling
}

func (h fillHost) Click(ctx context.Context, part func() (browser.Element, error)) error {
	return click.WhenReady(ctx, h.c.Page, h.f.Control, approval.OpenerOnce(h.c, part))
}

func (h fillHost) Announce(ctx context.Context, element browser.Element) error {
	return click.AnnouncePress(ctx, h.c, element, approval.Proposal{})
}

func (h fillHost) Successor(ctx context.Context) (browser.Element, error) {
	f := h.f
	successor, err := control.Resolve(ctx, h.c, resolve.Query{Want: f.Asked.Want, Hints: f.Target})
	if err != nil {
		return browser.Element{}, err
	}
	// A twin from the next row moves up when a row is removed.
	sameRow := f.Target.Ordinal == nil || slices.Equal(successor.Row(), f.Row())
	if !successor.Found() || !sameRow || site.WithoutQuery(successor.URL) != site.WithoutQuery(f.URL) {
		return browser.Element{}, browser.ErrStale
	}
	f.Element = successor.Element
	return f.Element, nil
}

// superviseFill puts a fill before the owner if its control is no field, or one that sends by itself.
func superviseFill(ctx context.Context, c *steps.Command, f *Filling, try func()) {
	admit := f.Admit
	defer func() { f.Admit = admit }()
	f.Err = approval.Supervise(ctx, c, func() error {
		var admitted browser.Element
		f.Admit = func(k control.Control) error {
			if err := admit(k); err != nil || admitted.Frame != nil && control.IsSame(admitted, k.Element) {
				return err
			}
			err := approval.Approve(ctx, c, approval.FillProposal(k.Element, f.Field.Action))
			if err == nil {
				admitted = k.Element
			}
			return err
		}
		try()
		return f.Err
	})
}
