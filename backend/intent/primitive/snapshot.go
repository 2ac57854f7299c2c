package primitive

import (
	"cmp"
	"context"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/loading"
	"bobby/backend/intent/steps/read"
	"bobby/backend/intent/steps/view"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	defaultMaxNodes = 400
	maxValueChars   = 300
)

// beginLooking readies the whole page to be looked at, and notes its controls for session memory.
func beginLooking(ctx context.Context, c *steps.Command) error {
	if _, err := loading.AwaitContent(ctx, c.Page, view.GlanceWait); err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	generation := c.Page.Generation()
	found, err := c.Page.Collect(ctx, resolve.Query{Want: resolve.WantAny})
	c.Report.Observed, c.Report.ObservedAt = found.Candidates, generation
	return err
}

// shorten bounds the text in nodes, which the page script leaves whole so that secrets can be taken out first.
func shorten(c *steps.Command, nodes []wire.Control) []wire.Control {
	short := func(text string) string {
		text, cut := c.Excerpt(text, maxValueChars)
		if cut {
			text += "…"
		}
		return text
	}
	for i := range nodes {
		if nodes[i].Label = short(nodes[i].Label); nodes[i].Value != nil {
			nodes[i].Value = new(short(*nodes[i].Value))
		}
	}
	return nodes
}

// AccessibilitySnapshot lists the controls of the page, or of a part of it.
func AccessibilitySnapshot(ctx context.Context, c *steps.Command, in *wire.AccessibilitySnapshot) error {
	if err := beginLooking(ctx, c); err != nil {
		return err
	}
	most := cmp.Or(in.MaxNodes, defaultMaxNodes)
	replies, err := read.InScope[wire.Snapshot](ctx, c, wire.Pick{Target: in.Target}, "snapshot", browser.Args{"maxNodes": most})
	if err != nil {
		return err
	}
	snapshot := wire.Snapshot{Title: replies[0].Value.Title, URL: c.Page.URL(), Nodes: []wire.Control{}, Loading: loading.InProgress(c.Page)}
	for _, reply := range replies {
		snapshot.Nodes = append(snapshot.Nodes, shorten(c, view.InFrame(reply.Frame, reply.Value.Nodes))...)
		snapshot.Truncated = snapshot.Truncated || reply.Value.Truncated
	}
	view.SeparateTwins(snapshot.Nodes)
	if len(snapshot.Nodes) > most {
		snapshot.Nodes, snapshot.Truncated = snapshot.Nodes[:most], true
	}
	c.Add(snapshot)
	return nil
}

// FormSnapshot lists the page's forms with their fields.
func FormSnapshot(ctx context.Context, c *steps.Command, _ *wire.FormSnapshot) error {
	if err := beginLooking(ctx, c); err != nil {
		return err
	}
	replies, err := browser.AskShown[wire.Forms](ctx, c.Page, "forms", nil)
	if err != nil {
		return err
	}
	all := wire.Forms{Forms: []wire.Form{}}
	var groups [][]wire.Control
	for _, reply := range replies {
		for _, form := range reply.Value.Forms {
			groups = append(groups, shorten(c, view.InFrame(reply.Frame, form.Controls)))
			all.Forms = append(all.Forms, form)
		}
		all.Truncated = all.Truncated || reply.Value.Truncated
	}
	view.SeparateTwins(groups...)
	c.Add(all)
	return nil
}
