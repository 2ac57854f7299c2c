package intent

import (
	"context"
	"errors"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/site"
	"bobby/backend/widget"
	"bobby/backend/wire"
)

// filling is one fill, from the seek to the last read-back.
type filling struct {
	control
	seek  seek
	field widget.Field
	// paths are the files to upload, as the caller named them.
	paths []string
	// admit may turn the resolved control down before anything is done to it.
	admit readiness

	validity *wire.Validity
	err      error
}

var wantOf = map[wire.ActionKind]resolve.Want{
	wire.SetText: resolve.WantText, wire.SelectOne: resolve.WantSelect, wire.SelectMany: resolve.WantSelect,
	wire.SetChecked: resolve.WantCheck, wire.SetFiles: resolve.WantFile, wire.Clear: resolve.WantClear,
}

func newFilling(in wire.Fill) *filling {
	f := &filling{seek: aimAt(in.Aim, wantOf[in.Value.Kind]), field: widget.Field{Action: in.Value}, paths: in.Value.Paths, admit: alwaysReady}
	if in.Value.Kind == wire.SelectOne {
		f.seek.Options = []string{valueOr(in.Value.Value, "")}
	} else {
		f.seek.Options = in.Value.Values
	}
	return f
}

func (c *command) fill(ctx context.Context, in *wire.Fill) error {
	return c.fillAlone(ctx, newFilling(*in))
}

func (c *command) fillAlone(ctx context.Context, f *filling) error {
	if c.apply(ctx, f); f.err == nil {
		c.confirm(ctx, f)
	}
	c.add(c.readBackEvidence(f)...)
	return c.conclude(f.control, f.err)
}

// apply resolves the control, acts on it and reads it straight back.
func (c *command) apply(ctx context.Context, f *filling) {
	c.superviseFill(ctx, f, func() { c.tryFill(ctx, f) })
}

func (c *command) tryFill(ctx context.Context, f *filling) {
	if f.err = c.prepareFill(ctx, f); f.err != nil {
		return
	}
	after, err := f.field.Operate(ctx)
	f.Sensitive = f.Sensitive || f.field.Sensitive
	obstacle, blocked := errors.AsType[*browser.Obstacle](err)
	switch {
	case err == nil:
		f.err = f.judge(after)
	case blocked:
		f.err = f.blockedBy(obstacle)
	case errors.Is(err, browser.ErrStale):
		if f.err = c.signedOut(ctx, f); f.err == nil {
			f.err = f.field.Unverified("went away before it could be read back", "look at the page: the input may have moved it on")
		}
	default:
		f.err = err
	}
}

// prepareFill finds the filling's control and makes it ready.
func (c *command) prepareFill(ctx context.Context, f *filling) (err error) {
	f.field.Page, f.field.Host, f.field.Action.Paths = c.Page, fillHost{c.Host, c, f}, nil
	for _, asked := range f.paths {
		path, err := c.Host.UploadPath(asked)
		if err != nil {
			return err
		}
		f.field.Action.Paths = append(f.field.Action.Paths, path)
	}
	f.control, err = c.find(ctx, f.seek, func(k control) error {
		if err := f.admit(k); err != nil {
			return err
		}
		f.field.Target = k.Target
		err := f.field.Prepare(ctx, k.element)
		if early, ok := errors.AsType[widget.NotYetError](err); ok {
			return notYet(early.Unwrap())
		}
		return err
	})
	return err
}

// fillHost is the widget.Host of one filling.
type fillHost struct {
	Host
	c *command
	f *filling
}

func (h fillHost) Click(ctx context.Context, part func() (browser.Element, error)) error {
	return clickWhenReady(ctx, h.c.Page, h.f.control, h.c.openerOnce(part))
}

func (h fillHost) Announce(ctx context.Context, element browser.Element) error {
	return h.c.announcePress(ctx, element, proposal{})
}

// announcePress tells the host of a press that is only a means to the command's end.
func (c *command) announcePress(ctx context.Context, element browser.Element, p proposal) error {
	id, err := activatedBy(ctx, element, false)
	if err != nil {
		return err
	}
	return c.announce(ctx, false, id, p)
}

func (h fillHost) Successor(ctx context.Context) (browser.Element, error) {
	f := h.f
	successor, err := h.c.resolve(ctx, resolve.Query{Want: f.asked.Want, Hints: f.Target})
	if err != nil {
		return browser.Element{}, err
	}
	// A twin from the next row moves up when a row is removed.
	sameRow := f.Target.Ordinal == nil || slices.Equal(successor.Row(), f.Row())
	if !successor.found() || !sameRow || site.WithoutQuery(successor.url) != site.WithoutQuery(f.url) {
		return browser.Element{}, browser.ErrStale
	}
	f.element = successor.element
	return f.element, nil
}
