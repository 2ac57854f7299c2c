package primitive

import (
	"cmp"
	"context"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/intent/steps/read"
	"bobby/backend/wire"
)

const (
	defaultInspectChars = 8000
	maxResultBytes      = 256 << 10
)

// Inspect returns the visible text of the page or of an element.
func Inspect(ctx context.Context, c *steps.Command, in *wire.Inspect) error {
	loading, err := loading.AwaitContent(ctx, c.Page, loading.ContentWait)
	if err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	inspection, err := read.Text(ctx, c, in.Pick, false)
	if err != nil {
		return err
	}
	inspection.Loading = loading
	skipped, _ := c.Excerpt(inspection.Text, in.Offset)
	inspection.Text, inspection.Truncated = c.Excerpt(inspection.Text[min(len(skipped), len(inspection.Text)):], cmp.Or(in.MaxChars, defaultInspectChars))
	c.Add(inspection)
	return nil
}

// Screenshot saves a picture of the page, with its secrets painted over.
func Screenshot(ctx context.Context, c *steps.Command, in *wire.Screenshot) error {
	// A password field in a closed shadow root has to be painted over too.
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	picture, err := c.Page.Screenshot(ctx, browser.Shot{FullPage: in.FullPage})
	if err != nil {
		return err
	}
	id, err := c.Host.SaveArtifact("image/png", picture.PNG)
	if err != nil {
		return err
	}
	c.Add(wire.Picture{ArtifactID: id, Width: picture.Width, Height: picture.Height, PNG: picture.PNG})
	return nil
}

// EvaluateJavaScript runs an expression in the page's own world.
func EvaluateJavaScript(ctx context.Context, c *steps.Command, in *wire.EvaluateJavaScript) error {
	value, err := c.Page.Evaluate(ctx, in.Expression)
	if err != nil {
		return err
	}
	if len(value) > maxResultBytes {
		return wire.Fail(wire.ResourceExhausted, "the expression ran, but its value is over %d KiB", maxResultBytes>>10).WithRepair("return less")
	}
	c.Add(wire.ScriptResult{Value: value})
	return nil
}
