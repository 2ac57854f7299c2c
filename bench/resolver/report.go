package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

func report(context.Context) error {
	sets, err := load()
	if err != nil {
		return err
	}
	// The file, since this program may have been built before the last training.
	text, err := os.ReadFile(weightsPath)
	if err != nil {
		return err
	}
	model, err := resolve.ParseModel(string(text))
	if err != nil {
		return err
	}
	sets = slices.DeleteFunc(sets, func(set *corpus.Set) bool { return set.KeptAside != *aside || !isWanted(set.Name) })
	printTable(examplesOf(sets), func(*corpus.Set) *resolve.Model { return model })
	return nil
}

type tally map[corpus.Outcome]int

func (t tally) String() string {
	present := t[corpus.Right] + t[corpus.Listed] + t[corpus.Missed] + t["wrong of present"]
	all := present + t[corpus.Declined] + t[corpus.Wrong] - t["wrong of present"]
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	return fmt.Sprintf("%4d present: %5.1f%% right, %5.1f%% or listed; %4d asked: %4.1f%% wrong",
		present, percent(t[corpus.Right], present), percent(t[corpus.Right]+t[corpus.Listed], present), all, percent(t[corpus.Wrong], all))
}

func printTable(examples []*example, modelFor func(*corpus.Set) *resolve.Model) {
	var names []string
	tallies := map[string]tally{}
	for _, x := range examples {
		ranking := x.contest.Decide(modelFor(x.set))
		outcome, rows := x.Judge(ranking), []string{x.set.Name}
		switch {
		case x.IsStep:
			rows = []string{"= steps"}
		case x.set.IsApplication && x.Query.Want == resolve.WantValue:
			rows = append(rows, "= questions", "= of those, values")
		case x.set.IsApplication:
			rows = append(rows, "= questions")
		}
		for _, name := range rows {
			if tallies[name] == nil {
				tallies[name], names = tally{}, append(names, name)
			}
			if tallies[name][outcome]++; outcome == corpus.Wrong && !x.Absent {
				tallies[name]["wrong of present"]++
			}
		}
		explains := *explain != "" && strings.Contains(x.Query.Purpose, *explain)
		if explains || *verbose && isWanted(x.set.Name) && outcome != corpus.Right && outcome != corpus.Declined {
			printMiss(x, outcome, ranking, modelFor(x.set), explains)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		fmt.Printf("%-20s %s\n", name, tallies[name])
	}
}

func printMiss(x *example, outcome corpus.Outcome, ranking resolve.Ranking, model *resolve.Model, withFeatures bool) {
	fmt.Printf("%s %s %s %q\n", outcome, x.set.Name, x.Query.Want, x.Query.Purpose)
	var meant, first *resolve.Entry
	rival := slices.IndexFunc(ranking.Matches, func(m resolve.Match) bool { return !slices.Contains(x.Right, m.Ref) })
	for _, e := range x.contest.Usable {
		if slices.Contains(x.Right, e.Ref) && (meant == nil || model.Score(e) > model.Score(meant)) {
			meant = e
		}
		if rival >= 0 && e.Ref == ranking.Matches[rival].Ref {
			first = e
		}
	}
	show := func(title string, e *resolve.Entry) {
		fmt.Printf("   %s %.1f %s %.40q %s\n", title, model.Score(e), e.Role, cmp.Or(e.Text, e.Name, e.Label, e.Caption, e.Description, e.Icon, e.Classes), e.Trace())
		for _, f := range e.Features {
			if worth := f.Value * model.Weights[f.Name]; withFeatures && math.Abs(worth) > 0.15 {
				fmt.Printf("        %+.1f %s\n", worth, f.Name)
			}
		}
	}
	if first != nil && (meant == nil || model.Score(first) > model.Score(meant)-2) {
		show("rival", first)
	}
	if meant != nil {
		show("want", meant)
	} else if !x.Absent {
		fmt.Printf("   want: %d offered, none usable\n", len(x.Right))
	}
}
