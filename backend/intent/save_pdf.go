package intent

import (
	"cmp"
	"context"
	"strings"

	"bobby/backend/wire"
)

func (c *command) savePDF(ctx context.Context, in *wire.SavePDF) error {
	if _, err := awaitContent(ctx, c.Page, contentWait); err != nil {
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
	title, _ = c.excerpt(strings.NewReplacer("/", "-", `\`, "-").Replace(title), titleChars)
	saved, err := c.Page.SaveFile(cmp.Or(in.SaveAs, title, "page"), ".pdf", file)
	if err == nil {
		c.add(saved)
	}
	return err
}
