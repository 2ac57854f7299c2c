package resolve

import (
	"slices"
	"strings"
)

// A clause is the part of a purpose between two relation words.
type clause struct {
	terms []term
	aside bool
	// picks marks a clause that chooses among twins: "beside Ada", "in the row for SKU-1437".
	picks bool
}

func (p *purpose) clauses(terms []term) []clause {
	clauses := []clause{{}}
	start, links := 0, []term{{}}
	for at, t := range terms {
		if !t.in(classRelation) || !slices.ContainsFunc(terms[:at], opensClause) {
			continue
		}
		clauses[len(clauses)-1].terms = terms[start:at]
		last := clauses[len(clauses)-1]
		inRow := last.aside && len(last.terms) > 0 && last.terms[len(last.terms)-1].is("row")
		clauses = append(clauses, clause{aside: true, picks: t.is("beside") || inRow})
		start, links = at+1, append(links, t)
	}
	clauses[len(clauses)-1].terms = terms[start:]
	for i := range clauses[1:] {
		c := &clauses[i+1]
		c.picks = c.picks || slices.ContainsFunc(c.terms, func(t term) bool { return t.is("row") })
	}
	switch {
	case len(clauses) == 1:
		return clauses
	case p.wantsField() && !clauses[1].picks && !slices.ContainsFunc(clauses[0].terms, isNaming):
		// In "the box for my email" the second clause does the naming.
		clauses[1].aside = false
		return clauses[1:]
	case p.wantsField():
		return p.withoutValue(clauses, links[1])
	case links[1].is("to") && isAim(clauses[0], clauses[1]):
		return clauses[:1]
	default:
		return clauses
	}
}

func isNaming(t term) bool {
	return (t.substantial() || t.in(classGeneric)) && !t.in(classVerb) && !isNumber(t.words[0].text)
}

// isAim is true of the second clause in "click Continue to see the prices", which says why and not which.
func isAim(first, second clause) bool {
	clicks := first.terms[0].in(classVerb) && !first.terms[0].in(classAction) || first.terms[len(first.terms)-1].in(classRole)
	return clicks && slices.ContainsFunc(first.terms, isNaming) && len(second.terms) > 0 && second.terms[0].in(classVerb, classAction) && !second.terms[0].words[0].capital
}

func namesSomething(t term) bool { return !t.in(classVerb, classStop, classRole, classRelation) }

// A relation word starts a new clause only after some thing, and not in "click on" or "go to".
func opensClause(t term) bool { return namesSomething(t) || t.in(classRole, classAction) }

// withoutValue drops the value from "type Ada into the name field" and "set the quantity to 3".
func (p *purpose) withoutValue(clauses []clause, link term) []clause {
	first, second := clauses[0], clauses[1]
	if len(second.terms) == 0 || second.picks {
		return clauses
	}
	last := second.terms[len(second.terms)-1]
	if link.is("into") && !last.in(classPlace) && slices.ContainsFunc(second.terms, namesSomething) && p.Want != WantCheck {
		if (last.in(classRole) && second.terms[0].in(classStop)) || p.isValue(first.terms) {
			second.aside = false
			return append([]clause{second}, clauses[2:]...)
		}
	}
	if link.is("to") && first.terms[0].in(classVerb) && p.isValue(second.terms) {
		return slices.Delete(clauses, 1, 2)
	}
	return clauses
}

func (p *purpose) isValue(terms []term) bool {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.in(classVerb, classStop) })
	if len(terms) == 0 {
		return false
	}
	if slices.ContainsFunc(p.Options, func(option string) bool { return spell(split(option)) == spellTerms(terms) }) {
		return true
	}
	first := terms[0].words[0]
	return strings.Contains(p.Purpose, "@") || first.quoted || (len(terms[0].concepts) == 0 && (first.capital || isNumber(first.text)))
}
