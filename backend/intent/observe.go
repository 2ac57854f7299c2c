package intent

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	maxGoalMatches = 5
	// A near miss below this confidence says less than the goal's own words do.
	leastGoalConfidence = 0.5
)

// observe outlines the live page, with what bears on the goal first.
func (c *command) observe(ctx context.Context, in *wire.Observe) error {
	if err := c.beginLooking(ctx); err != nil {
		return err
	}
	var first []wire.Control
	others := observeOthers
	if in.Goal != "" {
		var err error
		if first, err = c.bearingOn(ctx, in.Goal); err != nil {
			return err
		}
	}
	if len(first) > 0 {
		others = glanceOthers
	}
	glance, err := settledOutline(ctx, c.Page, others)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	glance.Controls = slices.DeleteFunc(slices.Concat(first, glance.Controls), func(each wire.Control) bool {
		repeated := seen[each.Ref]
		seen[each.Ref] = true
		return repeated
	})
	c.add(glance)
	return nil
}

// bearingOn returns the control that the goal names or else the parts of the page that it is about, and the likely controls.
func (c *command) bearingOn(ctx context.Context, goal string) ([]wire.Control, error) {
	likely, chosen, err := c.likelyControls(ctx, goal)
	if err != nil {
		return nil, err
	}
	replies, err := browser.AskShown[[]wire.Control](ctx, c.Page, "controlsAbout", browser.Args{"stems": stemsOf(goal)})
	var about []wire.Control
	for _, reply := range replies {
		about = append(about, inFrame(reply.Frame, reply.Value)...)
	}
	separateTwins(about)
	if chosen {
		return slices.Concat(likely[:1], about, likely[1:]), err
	}
	return slices.Concat(about, likely), err
}

// likelyControls are the resolver's best matches, each with its row. With chosen, the first is the one that an intent would use.
func (c *command) likelyControls(ctx context.Context, goal string) (controls []wire.Control, chosen bool, err error) {
	query := resolve.Query{Want: resolve.WantAny, Purpose: goal}
	found, err := c.Page.Collect(ctx, query)
	if err != nil {
		return nil, false, err
	}
	ranking := resolve.Rank(query, found.Candidates)
	chosen = ranking.Verdict == resolve.Chosen
	for i, m := range ranking.Matches[:min(len(ranking.Matches), maxGoalMatches)] {
		if m.Confidence < leastGoalConfidence && (i > 0 || !chosen) {
			break
		}
		element := found.Element(m.Candidate)
		view, err := browser.Ask[wire.Control](ctx, element.Frame, "viewControl", element.Args())
		if err != nil {
			return nil, false, err
		}
		view.Target, view.Ref = m.Target, element.Frame.ShortRef(view.Ref)
		controls = append(controls, view)
		// On a large page the observation holds only part of the controls, and these belong in it.
		if !slices.ContainsFunc(c.report.Observed, func(seen resolve.Candidate) bool { return seen.Frame == m.Frame && seen.Ref == m.Ref }) {
			c.report.Observed = append(c.report.Observed, m.Candidate)
		}
	}
	return controls, chosen, nil
}

var (
	goalWord    = regexp.MustCompile(`[\pL\pN]{3,}`)
	goalEnding  = regexp.MustCompile(`^(.{4,}?)(ies|ing|es|ed|s|y|e)$`)
	goalFillers = strings.Fields("the and for with from this that all find see show list page where what which how button link field")
)

// stemsOf cuts a goal's words down to what their other forms start with.
func stemsOf(goal string) []string {
	stems := []string{}
	for _, word := range goalWord.FindAllString(strings.ToLower(goal), -1) {
		if !slices.Contains(goalFillers, word) {
			stems = append(stems, goalEnding.ReplaceAllString(word, "$1"))
		}
	}
	return stems
}
