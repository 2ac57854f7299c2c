package primitive

import (
	"context"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/wire"
)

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
