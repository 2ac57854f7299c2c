package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

const (
	epochs       = 16
	averaged     = 6 // epochs at the end, whose steps are averaged, since each step is noisy
	sifting      = 8 // epochs from one look at all candidates to the next
	learningRate = 0.3
	// decay pulls every weight towards zero, as a prior would. It was chosen on applications that the weights had not seen.
	decay = 3
	// A feature must be seen in this many applications, or it would learn one of them.
	fewestSets = 2
	// Without its right answers a question is a near miss, though these count for less than real ones.
	removedWeight = 0.05
	derivedWeight = 0.5
	leastWeight   = 0.05
)

// An example is a question, measured.
type example struct {
	*corpus.Question
	set     *corpus.Set
	contest *resolve.Contest
	rows    []row
	weight  float64
}

// A row is one candidate's features, by their numbers.
type row struct {
	ids     []int32
	values  []float32
	isRight bool
}

type featureTable struct {
	ids   map[string]int32
	names []string
}

func (f *featureTable) rowsOf(x *example) []row {
	var rows []row
	for _, e := range x.contest.Usable {
		if e.Veto != "" {
			continue
		}
		r := row{isRight: slices.Contains(x.Right, e.Ref)}
		for _, feature := range e.Features {
			if _, known := f.ids[feature.Name]; !known {
				f.ids[feature.Name], f.names = int32(len(f.names)), append(f.names, feature.Name)
			}
			r.ids, r.values = append(r.ids, f.ids[feature.Name]), append(r.values, float32(feature.Value))
		}
		rows = append(rows, r)
	}
	return rows
}

func (x *example) canBeLearned() bool {
	return !x.contest.IsSettled() && (x.Absent || slices.ContainsFunc(x.rows, func(r row) bool { return r.isRight }))
}

// fit maximises the likelihood of the right answers under a softmax in which "none of them" scores zero. It is seeded.
func (f *featureTable) fit(examples []*example) map[string]float64 {
	examples = slices.DeleteFunc(slices.Clone(examples), func(x *example) bool { return !x.canBeLearned() })
	allowed := f.widelySeen(examples)
	weights, squares, gradient := make([]float64, len(f.names)), make([]float64, len(f.names)), make([]float64, len(f.names))
	const batch = 32
	random := rand.New(rand.NewPCG(1, 1))
	lessons := make([]example, len(examples))
	sums, steps := make([]float64, len(f.names)), 0.0
	for epoch := range epochs {
		if epoch%sifting == 1 || epoch == 0 {
			for i, x := range examples {
				lessons[i] = x.sifted(weights)
			}
		}
		random.Shuffle(len(lessons), func(a, b int) { lessons[a], lessons[b] = lessons[b], lessons[a] })
		for some := range slices.Chunk(lessons, batch) {
			for _, x := range some {
				x.addGradient(weights, gradient)
			}
			// AdaGrad, since most features are rare.
			for id, slope := range gradient {
				if allowed[id] {
					slope += decay * weights[id] * float64(len(some)) / float64(len(examples))
					squares[id] += slope * slope
					weights[id] -= learningRate * slope / math.Sqrt(squares[id]+0.1)
				}
			}
			clear(gradient)
			if epoch >= epochs-averaged {
				steps++
				for id, weight := range weights {
					sums[id] += weight
				}
			}
		}
	}
	fitted := map[string]float64{}
	for id, sum := range sums {
		if weight := sum / steps; math.Abs(weight) >= leastWeight {
			fitted[f.names[id]] = math.Round(weight*100) / 100
		}
	}
	return fitted
}

func (f *featureTable) widelySeen(examples []*example) []bool {
	seenIn, allowed := make([][]*corpus.Set, len(f.names)), make([]bool, len(f.names))
	for _, x := range examples {
		for _, r := range x.rows {
			for _, id := range r.ids {
				if !allowed[id] && !slices.Contains(seenIn[id], x.set) {
					seenIn[id] = append(seenIn[id], x.set)
					allowed[id] = len(seenIn[id]) >= fewestSets || !x.set.IsApplication
				}
			}
		}
	}
	return allowed
}

func (r row) score(weights []float64) float64 {
	score := 0.0
	for j, id := range r.ids {
		score += weights[id] * float64(r.values[j])
	}
	return score
}

// sifted leaves out the candidates that are far out of the running, which are most and teach nothing.
func (x *example) sifted(weights []float64) example {
	const hopeless = 5
	best := math.Inf(-1)
	for _, r := range x.rows {
		best = max(best, r.score(weights))
	}
	kept := *x
	kept.rows = slices.DeleteFunc(slices.Clone(x.rows), func(r row) bool { return !r.isRight && r.score(weights) < min(best, 0)-hopeless })
	return kept
}

// addGradient follows resolve.ChanceOfAny: whether any is meant, then which.
func (x *example) addGradient(weights, gradient []float64) {
	odds := make([]float64, len(x.rows))
	right, wrong := 0.0, 0.0
	for i, r := range x.rows {
		if odds[i] = math.Exp(resolve.Sharpness * r.score(weights)); r.isRight {
			right += odds[i]
		} else {
			wrong += odds[i]
		}
	}
	all := right + wrong
	anyMeant, anyOther := resolve.ChanceOfAny(all), resolve.ChanceOfAny(wrong)
	for i, r := range x.rows {
		share := odds[i] / all
		slope := share * anyMeant
		switch {
		case r.isRight:
			slope += resolve.Sharpness*(share-odds[i]/right) - share
		case !x.Absent:
			slope += (resolve.Sharpness-1)*share + removedWeight*anyOther*odds[i]/wrong
		}
		if math.Abs(slope) < 1e-4 {
			continue
		}
		for j, id := range r.ids {
			gradient[id] += x.weight * slope * float64(r.values[j])
		}
	}
}
