package view

import (
	"cmp"
	"context"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// Changed is what the page script saw change since noteView.
type Changed struct {
	wire.Changes
	// Acted means that controls came, went or changed state, which a clock or a feed does not bring about.
	Acted bool
}

// ChangesIn merges the changes of every frame. A page that cannot be looked at shows none.
func ChangesIn(ctx context.Context, page *browser.Page) (all Changed) {
	replies, _ := browser.AskShown[Changed](ctx, page, "viewChanges", nil)
	for _, reply := range replies {
		part := reply.Value
		all.Controls, all.Text = append(all.Controls, InFrame(reply.Frame, part.Controls)...), append(all.Text, part.Text...)
		all.State, all.More, all.Gone, all.Acted = cmp.Or(all.State, part.State), all.More+part.More, all.Gone+part.Gone, all.Acted || part.Acted
	}
	SeparateTwins(all.Controls)
	return all
}
