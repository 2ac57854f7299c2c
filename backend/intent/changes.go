package intent

import (
	"cmp"
	"context"

	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/wire"
)

const maxChangedLineChars = 200

// changed is what the page script saw change since noteView.
type changed struct {
	wire.Changes
	// Acted means that controls came, went or changed state, which a clock or a feed does not bring about.
	Acted bool
}

// changesIn merges the changes of every frame. A page that cannot be looked at shows none.
func changesIn(ctx context.Context, page *browser.Page) (all changed) {
	replies, _ := browser.AskShown[changed](ctx, page, "viewChanges", nil)
	for _, reply := range replies {
		part := reply.Value
		all.Controls, all.Text = append(all.Controls, inFrame(reply.Frame, part.Controls)...), append(all.Text, part.Text...)
		all.State, all.More, all.Gone, all.Acted = cmp.Or(all.State, part.State), all.More+part.More, all.Gone+part.Gone, all.Acted || part.Acted
	}
	separateTwins(all.Controls)
	return all
}

// addChanges reports what a click did to a page that stayed. A new page gets a glance instead.
func (c *command) addChanges(ctx context.Context, e *expectation) {
	if e.newDocument() || c.report.Destination != nil || site.WithoutQuery(e.before.URL) != site.WithoutQuery(c.Page.URL()) {
		return
	}
	changes := changesIn(ctx, c.Page).Changes
	for i, line := range changes.Text {
		changes.Text[i], _ = c.excerpt(line, maxChangedLineChars)
	}
	c.add(changes)
}
