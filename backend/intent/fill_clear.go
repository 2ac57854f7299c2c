package intent

import (
	"context"

	"bobby/backend/wire"
)

// clear empties a control of any kind, by the action that empties that kind.
func (c *command) clear(ctx context.Context, f *filling) (reading, error) {
	var field preparedField
	err := c.locateField(ctx, f, func(k control) (err error) {
		field, err = prepareField(ctx, k)
		return err
	})
	if err != nil {
		return reading{}, err
	}
	// The action finds this same control again by its target, and how it was first found stands.
	found := f.control
	defer func() { f.Match, f.path, f.asked = found.Match, found.path, found.asked }()
	f.seek.Hints = f.Target

	switch field.Reading.Kind {
	case "text", "picker":
		return c.setText(ctx, f)
	case "checkbox":
		return c.setChecked(ctx, f)
	case "file":
		return c.clearFiles(ctx, f)
	case "select", "listbox":
		return c.choose(ctx, f)
	case "radio", "radiogroup":
		return reading{}, cannotUncheck(f.control)
	default:
		return reading{}, wire.Fail(wire.IntentActionMismatch, "%s can't be emptied", f.Target).
			WithRepair("choose its empty option with selectOne, or click its own clear button")
	}
}
