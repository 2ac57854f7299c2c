package intent

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

func (c *command) setFiles(ctx context.Context, f *filling) (reading, error) {
	var paths, names []string
	for _, asked := range f.action.Paths {
		path, err := c.Host.UploadPath(asked)
		if err != nil {
			return reading{}, err
		}
		paths, names = append(paths, path), append(names, filepath.Base(path))
	}
	err := c.locateField(ctx, f, func(k control) error {
		field, err := prepareField(ctx, k)
		switch {
		case err != nil:
			return err
		case field.Reading.Kind != "file":
			return wrongKind(k.Target)
		case len(paths) > 1 && !field.Multiple:
			return wire.Fail(wire.IntentActionMismatch, "%s takes only one file", k.Target).WithRepair("pass one path")
		default:
			return browser.Tell(ctx, k.element.Frame, "watchFiles", k.element.Args())
		}
	})
	if err != nil {
		return reading{}, err
	}
	if len(paths) == 0 {
		return c.clearFiles(ctx, f)
	}
	if err := f.element.SetFiles(ctx, paths); err != nil {
		return reading{}, err
	}

	var picked []string
	_, err = c.Page.Until(ctx, reactionLimit, func() (_ bool, err error) {
		picked, err = browser.Ask[[]string](ctx, f.element.Frame, "pickedFiles", nil)
		return picked != nil, err
	})
	if err != nil {
		return reading{}, err
	}
	f.verify = func(r reading) error {
		if slices.Equal(r.Items, names) || len(r.Items) == 0 && slices.Equal(picked, names) && showsAll(ctx, f, names) {
			return nil
		}
		return f.unverified("did not keep the files", "look for the page's message about their type or size, and whether it took them")
	}
	after, err := c.awaitReading(ctx, f)
	if errors.Is(err, browser.ErrStale) {
		return reading{Validity: wire.Validity{Valid: true}}, nil // an uploader may swap the input for its list of files
	}
	return after, err
}

// showsAll reports whether the page lists the files with no alert beside them.
// A page empties its input both when it has taken files and when it rejects them.
func showsAll(ctx context.Context, f *filling, names []string) bool {
	listed, err := browser.Ask[bool](ctx, f.element.Frame, "listsFiles", browser.Args{"names": names})
	return err == nil && listed
}

func (c *command) clearFiles(ctx context.Context, f *filling) (reading, error) {
	f.verify = func(r reading) error {
		if len(r.Items) > 0 {
			return f.unverified("still holds files", "use the page's own control to remove them")
		}
		return nil
	}
	c.Page.Touch()
	if err := browser.Tell(ctx, f.element.Frame, "clearFiles", f.element.Args()); err != nil {
		return reading{}, err
	}
	return c.readBack(ctx, f)
}
