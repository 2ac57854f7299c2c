package intent

import (
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/intent/steps/read"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	maxExtractedChars = 16_000
	maxLabelChars     = 80
)

func extract(ctx context.Context, c *steps.Command, in *wire.Extract) error {
	// The fields share the wait, so that ten missing ones cost no more than one.
	deadline := time.Now().Add(steps.Milliseconds(in.TimeoutMs, control.DefaultSeekTimeout))
	for _, field := range in.Fields {
		k, value, err := extractField(ctx, c, field, max(time.Until(deadline), 0))
		extraction := wire.Extraction{Field: field.Name, Value: value}
		if value != nil {
			extraction.Label, _ = c.Excerpt(k.LabelledBy, maxLabelChars)
		}
		if err != nil && !isAboutOneField(err) {
			control.Use(c, k, false)
			return err
		} else if err != nil {
			extraction.ErrorCode = wire.FailureOf(err).Code
		}
		c.Add(extraction)
		if extraction.ErrorCode == wire.TargetAmbiguous || k.Path != wire.PathDeterministic {
			c.Add(k.Resolution())
		}
		control.Use(c, k, err == nil)
	}
	return nil
}

func isAboutOneField(err error) bool {
	return errors.Is(err, browser.ErrStale) || wire.HasCode(err, wire.TargetNotFound, wire.TargetAmbiguous, wire.TargetNotActionable,
		wire.ObstructionSuspected, wire.IntentActionMismatch, wire.VisionAssistDenied, wire.VisionAssistFailed)
}

func extractField(ctx context.Context, c *steps.Command, field wire.ExtractField, timeout time.Duration) (control.Control, *string, error) {
	query := resolve.Query{Want: resolve.WantValue, Purpose: string(field.Purpose), Name: field.Name, Hints: field.Hints, Attribute: field.Value.Attribute}
	if field.Value.Kind == wire.ExtractHref {
		query.Attribute = "href"
	}
	var got read.Value
	k, err := find.Ready(ctx, c, control.Seek{Query: query, Timeout: timeout}, func(k control.Control) (err error) {
		got, err = browser.Ask[read.Value](ctx, k.Element.Frame, "extract", k.Element.Args("kind", field.Value.Kind, "attribute", field.Value.Attribute))
		return err
	})
	switch {
	case err != nil:
		return k, nil, err
	case got.Sensitive:
		return k, nil, read.ErrSensitive
	case got.Value == nil:
		return k, nil, wire.Fail(wire.TargetNotFound, "%s has no such attribute", k.Target)
	}
	value := *got.Value
	if field.Value.Kind == wire.ExtractText {
		value = k.Value(value)
	}
	value, _ = c.Excerpt(value, maxExtractedChars)
	return k, &value, nil
}
