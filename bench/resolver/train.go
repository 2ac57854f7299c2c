package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"sync"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

const (
	weightsPath = "backend/resolve/weights.txt"
	folds       = 4
)

// The forms ask a few things a thousand times, and the wording list is all hard cases.
var setWeights = map[string]float64{"forms": 2, "pages": 6, "wording": 6}

// Applications from another folder are few, and the only ones in another author's wording.
const outsideWeight = 6

// mostWrong is the share of questions, on applications that the weights have not seen, that may get a wrong control.
var mostWrong = map[resolve.Stake]float64{resolve.Looks: 0.038, resolve.Writes: 0.032, resolve.Destroys: 0.02}

func examplesOf(sets []*corpus.Set) []*example {
	var examples []*example
	for _, set := range sets {
		for i := range set.Questions {
			x := &example{Question: &set.Questions[i], set: set, weight: 1}
			if weight, differs := setWeights[set.Name]; differs {
				x.weight = weight
			} else if _, err := os.Stat("bench/apps/" + set.Name); err != nil {
				x.weight = outsideWeight
			}
			examples = append(examples, x)
		}
	}
	return measured(examples)
}

func measured(examples []*example) []*example {
	var work sync.WaitGroup
	for half := range slices.Chunk(examples, len(examples)/2+1) {
		work.Go(func() {
			for _, x := range half {
				x.contest = resolve.NewContest(x.Query, x.set.Views[x.View].Candidates)
			}
		})
	}
	work.Wait()
	return examples
}

func train(context.Context) error {
	sets, err := load()
	if err != nil {
		return err
	}
	sets = slices.DeleteFunc(sets, func(set *corpus.Set) bool { return set.KeptAside })
	examples, table := examplesOf(sets), &featureTable{ids: map[string]int32{}}
	lessons := slices.Concat(examples, measured(derive(sets)))
	for _, x := range lessons {
		x.rows = table.rowsOf(x)
	}
	// Each application is judged by weights that were fitted without it.
	apps := slices.DeleteFunc(slices.Clone(sets), func(set *corpus.Set) bool { return !set.IsApplication })
	models, unseen := make([]resolve.Model, folds), map[*corpus.Set]*resolve.Model{}
	for i, set := range apps {
		unseen[set] = &models[i%folds]
	}
	var work sync.WaitGroup
	for i := range models {
		work.Go(func() {
			models[i].Weights = table.fit(slices.DeleteFunc(slices.Clone(lessons), func(x *example) bool { return unseen[x.set] == &models[i] }))
		})
	}
	model := &resolve.Model{Weights: table.fit(lessons)}
	work.Wait()
	onApps := slices.DeleteFunc(slices.Clone(examples), func(x *example) bool { return !x.set.IsApplication })
	model.Bars = calibrate(onApps, unseen)
	for i := range models {
		models[i].Bars = model.Bars
	}
	fmt.Printf("%d weights; bars %v\n\nEach application, by weights fitted without it:\n", len(model.Weights), model.Bars)
	printTable(onApps, func(set *corpus.Set) *resolve.Model { return unseen[set] })
	fmt.Println("\nBy the final weights, which were fitted on these:")
	printTable(examples, func(*corpus.Set) *resolve.Model { return model })
	return os.WriteFile(weightsPath, []byte(model.String()), 0o600)
}

// calibrate finds, for each stake, the lowest bar that keeps wrong choices within its share.
func calibrate(examples []*example, unseen map[*corpus.Set]*resolve.Model) map[resolve.Stake]float64 {
	// Below these, the best would have no clear lead; above them, plain questions would be refused.
	const lowestBar, highestBar = 0.6, 0.9
	bars := map[resolve.Stake]float64{}
	least := lowestBar
	for _, stake := range []resolve.Stake{resolve.Looks, resolve.Writes, resolve.Destroys} {
		var wrong []float64
		asked := 0
		for _, x := range examples {
			if x.IsStep == (stake == resolve.Looks) {
				continue
			}
			asked++
			lenient := resolve.Model{Weights: unseen[x.set].Weights}
			if ranking := x.contest.Decide(&lenient); x.Judge(ranking) == corpus.Wrong {
				wrong = append(wrong, ranking.Matches[0].Confidence)
			}
		}
		slices.Sort(wrong)
		// A greater stake never has a lower bar.
		if tooMany := len(wrong) - int(mostWrong[stake]*float64(asked)); tooMany > 0 {
			least = min(max(least, math.Ceil(wrong[tooMany-1]*100)/100), highestBar)
		}
		bars[stake] = least
	}
	return bars
}
