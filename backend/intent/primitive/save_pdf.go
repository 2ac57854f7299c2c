package primitive

import (
	"cmp"
	"context"
	"strings"

	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/wire"
)

// SavePDF prints the page to a file among the session's downloads.
func SavePDF(ctx context.Context, c *steps.Command, in *wire.SavePDF) error {
	if _, err := loading.AwaitWhole(ctx, c.Page); err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	title, err := c.Page.Title(ctx)
	if err != nil {
		return err
	}
	file, err := c.Page.PDF(ctx)
	if err != nil {
		return err
	}
	const titleChars = 60
	title, _ = c.Excerpt(strings.NewReplacer("/", "-", `\`, "-").Replace(title), titleChars)
	saved, err := c.Page.SaveFile(cmp.Or(in.SaveAs, title, "page"), ".pdf", file)
	if err == nil {
		c.Add(saved)
	}
	return err
}
