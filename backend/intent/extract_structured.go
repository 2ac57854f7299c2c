package intent

import (
	"context"

	"bobby/backend/vision"
	"bobby/backend/wire"
)

func (c *command) extractStructured(ctx context.Context, in *wire.ExtractStructured) error {
	if err := c.admitVision(); err != nil {
		return err
	}
	schema, err := vision.CompileSchema(in.Schema)
	if err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	page, err := c.readText(ctx, wire.Pick{}, false)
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
	c.add(wire.StructuredExtraction{Value: value, Truncated: len(content) < len(page.Text)})
	return nil
}
