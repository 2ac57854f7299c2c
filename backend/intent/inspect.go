package intent

import (
	"cmp"
	"context"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

const (
	defaultInspectChars = 8000
	maxResultBytes      = 256 << 10
)

// A submit's own inspection is kept short, and never holds its outcome up for long.
const (
	submitInspectChars = 1000
	submitInspectLimit = 2 * time.Second
)

func (c *command) inspect(ctx context.Context, in *wire.Inspect) error {
	loading, err := awaitContent(ctx, c.Page, contentWait)
	if err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	inspection, err := c.readText(ctx, in.Pick, false)
	if err != nil {
		return err
	}
	inspection.Loading = loading
	skipped, _ := c.excerpt(inspection.Text, in.Offset)
	inspection.Text, inspection.Truncated = c.excerpt(inspection.Text[min(len(skipped), len(inspection.Text)):], cmp.Or(in.MaxChars, defaultInspectChars))
	c.add(inspection)
	return nil
}

// readText returns all the visible text of an element or of the page, with its secrets removed.
func (c *command) readText(ctx context.Context, pick wire.Pick, mainOnly bool) (wire.Inspection, error) {
	replies, err := askScope[wire.Inspection](ctx, c, pick, "pageText", browser.Args{"mainOnly": mainOnly})
	if err != nil {
		return wire.Inspection{}, err
	}
	var texts []string
	for _, reply := range replies {
		if reply.Value.Text != "" {
			texts = append(texts, reply.Value.Text)
		}
	}
	return wire.Inspection{Title: replies[0].Value.Title, URL: c.Page.URL(), Text: c.Host.Scrub(strings.Join(texts, "\n"))}, nil
}

// addInspection shows what the page says after a submit, if it can still be read.
func (c *command) addInspection(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, submitInspectLimit)
	defer cancel()
	if c.Page.State().Navigating {
		return
	}
	if inspection, err := c.readText(ctx, wire.Pick{}, true); err == nil {
		inspection.Text, inspection.Truncated = c.excerpt(inspection.Text, submitInspectChars)
		c.add(inspection)
	}
}

func (c *command) screenshot(ctx context.Context, in *wire.Screenshot) error {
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
	c.add(wire.Picture{ArtifactID: id, Width: picture.Width, Height: picture.Height, PNG: picture.PNG})
	return nil
}

func (c *command) evaluateJavaScript(ctx context.Context, in *wire.EvaluateJavaScript) error {
	value, err := c.Page.Evaluate(ctx, in.Expression)
	if err != nil {
		return err
	}
	if len(value) > maxResultBytes {
		return wire.Fail(wire.ResourceExhausted, "the expression ran, but its value is over %d KiB", maxResultBytes>>10).WithRepair("return less")
	}
	c.add(wire.ScriptResult{Value: value})
	return nil
}
