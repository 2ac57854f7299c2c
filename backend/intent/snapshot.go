package intent

import (
	"cmp"
	"context"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	defaultMaxNodes = 400
	maxValueChars   = 300
	maxGoalMatches  = 5
)

// beginLooking readies the whole page to be looked at, and notes its controls for session memory.
func (c *command) beginLooking(ctx context.Context) error {
	if _, err := c.Page.AwaitLoaded(ctx, glanceWait); err != nil {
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
	snapshot := wire.Snapshot{Title: replies[0].Value.Title, URL: c.Page.URL(), Nodes: []wire.Control{}}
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

// observe outlines the live page, with what bears on the goal first.
func (c *command) observe(ctx context.Context, in *wire.Observe) error {
	if err := c.beginLooking(ctx); err != nil {
		return err
	}
	glance, err := settledOutline(ctx, c.Page, observeOthers)
	if err != nil {
		return err
	}
	if in.Goal != "" {
		first, err := c.bearingOn(ctx, in.Goal)
		if err != nil {
			return err
		}
		rest := slices.DeleteFunc(glance.Controls, func(other wire.Control) bool {
			return slices.ContainsFunc(first, func(each wire.Control) bool { return each.Target.String() == other.Target.String() })
		})
		glance.Controls = slices.Concat(first, rest)
	}
	c.add(glance)
	return nil
}

func (c *command) bearingOn(ctx context.Context, goal string) ([]wire.Control, error) {
	query := resolve.Query{Want: resolve.WantAny, Purpose: goal}
	found, err := c.Page.Collect(ctx, query)
	if err != nil {
		return nil, err
	}
	matches := resolve.Rank(query, found.Candidates).Matches
	var controls []wire.Control
	for _, m := range matches[:min(len(matches), maxGoalMatches)] {
		element := found.Element(m.Candidate)
		view, err := browser.Ask[wire.Control](ctx, element.Frame, "viewControl", element.Args())
		if err != nil {
			return nil, err
		}
		view.Target, view.Ref = m.Target, element.Frame.ShortRef(view.Ref)
		controls = append(controls, view)
		// On a large page the observation holds only part of the controls, and these belong in it.
		if !slices.ContainsFunc(c.report.Observed, func(seen resolve.Candidate) bool { return seen.Frame == m.Frame && seen.Ref == m.Ref }) {
			c.report.Observed = append(c.report.Observed, m.Candidate)
		}
	}
	return controls, nil
}
