package intent

import (
	"context"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/read"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

func extractStructured(ctx context.Context, c *steps.Command, in *wire.ExtractStructured) error {
	if err := c.AdmitVision(); err != nil {
		return err
	}
	schema, err := vision.CompileSchema(in.Schema)
	if err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	page, err := read.Text(ctx, c, wire.Pick{}, false)
	if err != nil {
		return err
	}
	if page.Text == "" {
		return wire.Fail(wire.VisionAssistFailed, "the page shows no text, so nothing was sent").
			WithRepair("wait for the page to load, then call again")
	}
	content := vision.Clip(page.Text, vision.MaxContentBytes)
	value, err := c.Vision.Extract(ctx, vision.Extraction{Schema: in.Schema, Content: content, Purpose: string(in.Purpose)})
	if err != nil {
		return err
	}
	if value, err = schema.Check(value); err != nil {
		return err
	}
	c.Add(wire.StructuredExtraction{Value: value, Truncated: len(content) < len(page.Text)})
	return nil
}
