package resolve

import (
	"slices"
	"strings"
)

// compare lets what a purpose only hints at choose among the controls that fit the rest.
func compare(p *purpose, all []*scored) {
	contenders := keep(all, func(s *scored) bool { return s.score >= confident })
	if len(contenders) < 2 {
		return
	}
	preferByOwnName(p, contenders)
	preferByWords(p, contenders)
	preferByPlace(p, contenders)
	preferByUse(p, contenders)
}

// preferByOwnName puts "Show stopped servers" before the nameless box of a row that reads "Stopped".
func preferByOwnName(p *purpose, contenders []*scored) {
	saysAll := func(s *scored) bool {
		return !slices.ContainsFunc(p.demands, func(d demand) bool {
			return d.need == literal || d.need == required && s.answer(p, d, shown).strength < sureMention
		})
	}
	if p.Want != WantCheck || !slices.ContainsFunc(contenders, saysAll) {
		return
	}
	for _, s := range contenders {
		if len(s.title().terms) == 0 {
			s.doubt(onlyInMarkup, "another says it in its own name")
		}
	}
}

func preferByWords(p *purpose, contenders []*scored) {
	anyExact := slices.ContainsFunc(contenders, func(s *scored) bool { return s.exact })
	if !slices.ContainsFunc(p.demands, func(d demand) bool { return d.ofName }) {
		preferIf(contenders, "another is named exactly", func(s *scored) bool { return s.exact })
	}
	for i, d := range p.demands {
		switch {
		case d.need == hint && !d.in(classRole) && (!anyExact || d.ofName):
			// Mild words count only where they are said plainly.
			mild := d.in(classSoft, classGeneric, classVerb) && !d.in(classAction)
			prefer(contenders, "another fits "+d.quoted+" better", func(s *scored) float64 {
				if mild && s.found[i].strength < fromIDs.trust {
					return 0
				}
				return s.found[i].strength
			})
		case len(d.kind) > 0 && d.in(classQualifier):
			// "Mobile" is a phone, and a particular one.
			preferIf(contenders, "another says "+d.quoted, func(s *scored) bool { return s.says(d.as(classQualifier), markup).strength > 0 })
		case d.need == required && p.Want == WantValue && len(d.words) == 1:
			// "Publisher" and "Published" share a stem, and "Region" and "State" a meaning.
			preferIf(contenders, "another's label has the very word "+d.quoted, func(s *scored) bool {
				return slices.ContainsFunc(s.signals, func(said signal) bool {
					return said.reach == shown && slices.ContainsFunc(said.words, func(w word) bool { return w.text == d.words[0].text })
				})
			})
		case d.need == literal && i > 0:
			// "Part 74" is not the row that has 74 in stock.
			phrase := term{words: slices.Concat(p.demands[i-1].words, d.words)}
			preferIf(contenders, "another has the words together", func(s *scored) bool {
				return slices.ContainsFunc(s.signals, func(said signal) bool { return said.indexOf(phrase) >= 0 })
			})
		}
	}
}

func preferByPlace(p *purpose, contenders []*scored) {
	preferIf(contenders, "another is in the place that was named", func(s *scored) bool { return slices.Contains(p.landmarks, s.Landmark) })
	if p.mentions(named("primary")) {
		preferIf(contenders, "another is more prominent", func(s *scored) bool { return s.Landmark != "contentinfo" && s.Landmark != "complementary" })
	}
	if other := named("otherPerson"); !p.mentions(other) {
		preferIf(contenders, "it is about someone else", func(s *scored) bool { return !s.holdsData() || s.says(other, around).strength < fromHeading.trust })
	}
	if p.Want == WantValue && p.Attribute == "" {
		if p.mentions(named("price")) {
			// A price is often drawn in pieces, each with "price" in its classes.
			preferIf(contenders, "another is a whole price", func(s *scored) bool { return priceShape.MatchString(s.Value(s.Text)) })
		}
		preferIf(contenders, "it holds a closer match", func(s *scored) bool { return !slices.ContainsFunc(contenders, s.wraps) })
	}
}

func (s *scored) wraps(inner *scored) bool {
	return inner.score >= s.score && inner.Text != "" && len(inner.Text) < len(s.Value(s.Text)) &&
		strings.Contains(s.Text, inner.Text) && slices.Equal(inner.Item, s.Item)
}

func preferByUse(p *purpose, contenders []*scored) {
	if len(p.Options) > 0 {
		preferIf(contenders, "another has the option", func(s *scored) bool { return s.offers(p.Options[0]) })
	}
	if p.Want == WantSubmit {
		preferIf(contenders, "another is in the form that was filled", func(s *scored) bool { return s.InFilledForm })
		preferIf(contenders, "another sends a form", func(s *scored) bool { return s.Submits || s.exact || s.InFilledForm })
	}
	// A locked control gives way only to its equal; else the caller is told that it is locked.
	preferIf(contenders, "its twin is not locked", func(s *scored) bool {
		return !s.isLocked() || !slices.ContainsFunc(contenders, func(twin *scored) bool {
			return !twin.isLocked() && twin.Name == s.Name && twin.score >= s.score && twin.context() == s.context()
		})
	})
}

func (s *scored) isLocked() bool { return s.Disabled || s.ReadOnly }

// offers reports whether a choice may have the option; only the first entries of a list are known.
func (s *scored) offers(option string) bool {
	const mostOptionsSent = 60
	if len(s.Options) == 0 || len(s.Options) >= mostOptionsSent {
		return true
	}
	return slices.ContainsFunc(s.Options, func(has string) bool { return fold(has) == fold(option) })
}

// prefer lowers each contender by how far it falls short of the best on one measure.
func prefer(contenders []*scored, why string, measure func(*scored) float64) {
	measures := make([]float64, len(contenders))
	for i, s := range contenders {
		measures[i] = measure(s)
	}
	best := slices.Max(measures)
	for i, s := range contenders {
		if shortfall := best - measures[i]; shortfall > 0.2 {
			s.doubt(1-(1-missingHint)*min(shortfall/sureMention, 1), "%s", why)
		}
	}
}

func preferIf(contenders []*scored, why string, test func(*scored) bool) {
	prefer(contenders, why, func(s *scored) float64 {
		if test(s) {
			return 1
		}
		return 0
	})
}
