package intent

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	maxExtractedChars = 16_000
	maxLabelChars     = 80
)

func (c *command) extract(ctx context.Context, in *wire.Extract) error {
	// The fields share the wait, so that ten missing ones cost no more than one.
	deadline := time.Now().Add(milliseconds(in.TimeoutMs, defaultSeekTimeout))
	for _, field := range in.Fields {
		k, value, err := c.extractField(ctx, field, max(time.Until(deadline), 0))
		extraction := wire.Extraction{Field: field.Name, Value: value}
		if value != nil {
			extraction.Label, _ = c.excerpt(k.LabelledBy, maxLabelChars)
		}
		if err != nil && !isAboutOneField(err) {
			c.use(k, false)
			return err
		} else if err != nil {
			extraction.ErrorCode = wire.FailureOf(err).Code
		}
		c.add(extraction)
		if extraction.ErrorCode == wire.TargetAmbiguous || k.path != wire.PathDeterministic {
			c.add(k.resolution())
		}
		c.use(k, err == nil)
	}
	return nil
}

func isAboutOneField(err error) bool {
	return errors.Is(err, browser.ErrStale) || wire.HasCode(err, wire.TargetNotFound, wire.TargetAmbiguous, wire.TargetNotActionable,
		wire.ObstructionSuspected, wire.IntentActionMismatch, wire.VisionAssistDenied, wire.VisionAssistFailed)
}

type extracted struct {
	Value     *string
	Sensitive bool
}

func (c *command) extractField(ctx context.Context, field wire.ExtractField, timeout time.Duration) (control, *string, error) {
	query := resolve.Query{Want: resolve.WantValue, Purpose: string(field.Purpose), Name: field.Name, Hints: field.Hints, Attribute: field.Value.Attribute}
	if field.Value.Kind == wire.ExtractHref {
		query.Attribute = "href"
	}
	var read extracted
	k, err := c.find(ctx, seek{Query: query, timeout: timeout}, func(k control) (err error) {
		read, err = browser.Ask[extracted](ctx, k.element.Frame, "extract", k.element.Args("kind", field.Value.Kind, "attribute", field.Value.Attribute))
		return err
	})
	switch {
	case err != nil:
		return k, nil, err
	case read.Sensitive:
		return k, nil, errSensitive
	case read.Value == nil:
		return k, nil, wire.Fail(wire.TargetNotFound, "%s has no such attribute", k.Target)
	}
	value := *read.Value
	if field.Value.Kind == wire.ExtractText {
		value = k.Value(value)
	}
	value, _ = c.excerpt(value, maxExtractedChars)
	return k, &value, nil
}
