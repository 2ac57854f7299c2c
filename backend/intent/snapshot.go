package intent

import (
	"cmp"
	"context"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	defaultMaxNodes = 400
	maxValueChars   = 300
)

// beginLooking readies the whole page to be looked at, and notes its controls for session memory.
func (c *command) beginLooking(ctx context.Context) error {
	if _, err := awaitContent(ctx, c.Page, glanceWait); err != nil {
		return err
	}
	if _, err := c.Page.RevealClosedRoots(ctx); err != nil {
		return err
	}
	generation := c.Page.Generation()
	found, err := c.Page.Collect(ctx, resolve.Query{Want: resolve.WantAny})
	c.report.Observed, c.report.ObservedAt = found.Candidates, generation
	return err
}

// shorten bounds the text in nodes, which the page script leaves whole so that secrets can be taken out first.
func (c *command) shorten(nodes []wire.Control) []wire.Control {
	short := func(text string) string {
		text, cut := c.excerpt(text, maxValueChars)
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

func (c *command) accessibilitySnapshot(ctx context.Context, in *wire.AccessibilitySnapshot) error {
	if err := c.beginLooking(ctx); err != nil {
		return err
	}
	most := cmp.Or(in.MaxNodes, defaultMaxNodes)
	replies, err := askScope[wire.Snapshot](ctx, c, wire.Pick{Target: in.Target}, "snapshot", browser.Args{"maxNodes": most})
	if err != nil {
		return err
	}
	snapshot := wire.Snapshot{Title: replies[0].Value.Title, URL: c.Page.URL(), Nodes: []wire.Control{}, Loading: isLoading(c.Page)}
	for _, reply := range replies {
		snapshot.Nodes = append(snapshot.Nodes, c.shorten(inFrame(reply.Frame, reply.Value.Nodes))...)
		snapshot.Truncated = snapshot.Truncated || reply.Value.Truncated
	}
	separateTwins(snapshot.Nodes)
	if len(snapshot.Nodes) > most {
		snapshot.Nodes, snapshot.Truncated = snapshot.Nodes[:most], true
	}
	c.add(snapshot)
	return nil
}

// askScope runs a method on the picked element or, with none picked, in every frame.
func askScope[T any](ctx context.Context, c *command, pick wire.Pick, method string, args browser.Args) ([]browser.Reply[T], error) {
	if pick.Element().Empty() {
		return browser.AskShown[T](ctx, c.Page, method, args)
	}
	k, err := c.find(ctx, pickOf(pick, resolve.WantValue), alwaysReady)
	if err != nil {
		return nil, c.conclude(k, err)
	}
	args["ref"] = k.element.Ref
	value, err := browser.Ask[T](ctx, k.element.Frame, method, args)
	return []browser.Reply[T]{{Frame: k.element.Frame, Value: value}}, err
}

func (c *command) formSnapshot(ctx context.Context, _ *wire.FormSnapshot) error {
	if err := c.beginLooking(ctx); err != nil {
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
			groups = append(groups, c.shorten(inFrame(reply.Frame, form.Controls)))
			all.Forms = append(all.Forms, form)
		}
		all.Truncated = all.Truncated || reply.Value.Truncated
	}
	separateTwins(groups...)
	c.add(all)
	return nil
}
