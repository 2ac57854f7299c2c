package primitive

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/view"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	maxGoalMatches = 5
	// A near miss below this confidence says less than the goal's own words do.
	leastGoalConfidence = 0.5
)

// Observe outlines the live page, with what bears on the goal first.
func Observe(ctx context.Context, c *steps.Command, in *wire.Observe) error {
	if err := beginLooking(ctx, c); err != nil {
		return err
	}
	var first []wire.Control
	others := view.ObserveOthers
	if in.Goal != "" {
		var err error
		if first, err = bearingOn(ctx, c, in.Goal); err != nil {
			return err
		}
	}
	if len(first) > 0 {
		others = view.GlanceOthers
	}
	glance, err := view.SettledOutline(ctx, c.Page, others)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	glance.Controls = slices.DeleteFunc(slices.Concat(first, glance.Controls), func(each wire.Control) bool {
		repeated := seen[each.Ref]
		seen[each.Ref] = true
		return repeated
	})
	c.Add(glance)
	return nil
}

// bearingOn returns the control that the goal names or else the parts of the page that it is about, and the likely controls.
func bearingOn(ctx context.Context, c *steps.Command, goal string) ([]wire.Control, error) {
	likely, chosen, err := likelyControls(ctx, c, goal)
	if err != nil {
		return nil, err
	}
	replies, err := browser.AskShown[[]wire.Control](ctx, c.Page, "controlsAbout", browser.Args{"stems": stemsOf(goal)})
	var about []wire.Control
	for _, reply := range replies {
		about = append(about, view.InFrame(reply.Frame, reply.Value)...)
	}
	view.SeparateTwins(about)
	if chosen {
		return slices.Concat(likely[:1], about, likely[1:]), err
	}
	return slices.Concat(about, likely), err
}

// likelyControls are the resolver's best matches, each with its row. With chosen, the first is the one that an intent would use.
func likelyControls(ctx context.Context, c *steps.Command, goal string) (controls []wire.Control, chosen bool, err error) {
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
		if !slices.ContainsFunc(c.Report.Observed, func(seen resolve.Candidate) bool { return seen.Frame == m.Frame && seen.Ref == m.Ref }) {
			c.Report.Observed = append(c.Report.Observed, m.Candidate)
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
