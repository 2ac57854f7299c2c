package resolve

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Model is what each feature is worth, and how sure a choice must be. bench/resolver fits it.
type Model struct {
	Weights map[string]float64
	// Bars are the least confidence that is acted on, by what is at stake.
	Bars map[Stake]float64
}

// Stake is the harm that a wrong choice would do.
type Stake string

// The stakes.
const (
	Looks    Stake = "looks"
	Writes   Stake = "writes"
	Destroys Stake = "destroys"
)

const barPrefix = "bar: "

//go:embed weights.txt
var weightsFile string

// Fitted is the model that ships.
var Fitted = sync.OnceValue(func() *Model {
	m, err := ParseModel(weightsFile)
	if err != nil {
		panic(fmt.Sprintf("resolve: the embedded weights are broken: %v", err))
	}
	return m
})

// ParseModel reads what String wrote: a number and a name on each line.
func ParseModel(text string) (*Model, error) {
	m := &Model{Weights: map[string]float64{}, Bars: map[Stake]float64{}}
	for line := range strings.Lines(text) {
		number, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if number == "#" {
			continue
		}
		value, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return nil, fmt.Errorf("the weight of %q: %w", name, err)
		}
		if stake, isBar := strings.CutPrefix(name, barPrefix); isBar {
			m.Bars[Stake(stake)] = value
		} else {
			m.Weights[name] = value
		}
	}
	return m, nil
}

func (m *Model) String() string {
	var text strings.Builder
	text.WriteString("# Written by `make resolver`; do not edit. The features are defined in features.go and the files that it calls.\n")
	for _, stake := range slices.Sorted(maps.Keys(m.Bars)) {
		fmt.Fprintf(&text, "%+.2f %s%s\n", m.Bars[stake], barPrefix, stake)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Weights)) {
		fmt.Fprintf(&text, "%+.2f %s\n", m.Weights[name], name)
	}
	return text.String()
}

// Score is the log of the odds that an entry is meant rather than nothing on the page.
func (m *Model) Score(e *Entry) float64 {
	sum := 0.0
	for _, f := range e.Features {
		sum += m.Weights[f.Name] * f.Value
	}
	return sum
}

// Sharpness is how much more a difference in score says about which candidate is meant
// than about whether any is: a spare word is forgiven, but not when a rival has it.
const Sharpness = 2.0

// ChanceOfAny turns the sum of exp(Sharpness × score) into the chance that one of those candidates is meant.
func ChanceOfAny(sum float64) float64 {
	odds := math.Pow(sum, 1/Sharpness)
	return odds / (1 + odds)
}
