package resolve

import (
	"slices"
	"strings"
)

// Gist is a purpose without its verb, grammar and inflections, so that "enter the
// issue title" and "issue title" are one. It is empty for a purpose that names
// nothing or goes by position, since neither belongs to one control.
func Gist(wording string) string {
	p := understand(Query{Want: WantAny, Purpose: wording}, wording, nil)
	if !p.namesSomething() || p.position != 0 {
		return ""
	}
	var stems []string
	for _, d := range p.demands {
		if d.use != useTask && d.use != useRole {
			stems = append(stems, d.stems)
		}
	}
	return strings.Join(stems, " ")
}

// Fingerprint is what a control must still have to be the same one. It holds page
// text, so only a keyed digest of it may be stored. It never rests on a position.
func (c *Candidate) Fingerprint() []string {
	traits := []string{c.Role, c.Name, c.Label, c.Caption, c.Column, c.Form}
	if c.Name == "" {
		traits = append(traits, c.Description, c.Icon, c.IDs)
	}
	if c.isPositional() || c.Column != "" {
		traits = slices.Concat(traits, c.Groups, c.Headings, []string{strings.Map(keepWordLetters, strings.Join(c.Row(), ""))})
	}
	return traits
}

func (c *Candidate) isPositional() bool {
	return c.Target.Ordinal != nil || strings.Contains(c.Target.CSS, ":nth-child(")
}

// MovesWithRows reports whether its target would name another control once rows come or go.
func (c *Candidate) MovesWithRows() bool {
	if !c.isPositional() || c.Part == nil {
		return false
	}
	item := c.Part.item()
	return item != nil && (item.Role == "row" || c.Target.Ordinal != nil && !slices.Contains([]string{"form", "fieldset"}, item.Tag))
}

// Recall chooses the one usable candidate on which the purpose was verified before, if there is exactly one.
func Recall(q Query, candidates []Candidate, wasVerified func(*Candidate) bool) (Ranking, bool) {
	known := keep(candidates, func(c Candidate) bool {
		return !c.BehindModal && c.Hidden != UntilOpened && (c.serves(q.Want) || !c.isField()) && wasVerified(&c)
	})
	if len(known) != 1 {
		return Ranking{}, false
	}
	match := namedMatch(known[0])
	match.Reasons = []string{"this purpose was verified on it before"}
	return Ranking{Verdict: Chosen, Matches: []Match{match}}, true
}
