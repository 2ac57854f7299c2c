package memory

import (
	"sync"

	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// Observation is session memory: the controls that were seen on one page at one
// generation. It is never persisted, and a nil one knows nothing.
type Observation struct {
	memory     *Memory
	erasures   uint64
	generation uint64
	ranker     func() *resolve.Prepared
}

// Observe notes what a snapshot or a live observation saw.
func (m *Memory) Observe(generation uint64, controls []resolve.Candidate) *Observation {
	return &Observation{
		memory: m, erasures: m.erasures.Load(), generation: generation,
		ranker: sync.OnceValue(func() *resolve.Prepared { return resolve.Prepare(controls) }),
	}
}

// Ask answers for a page that is now at the given generation. It is not decided
// if the page has changed, a forget came since, or nothing seen comes close.
// A tie on the live page is a decided miss, whatever the store holds.
func (o *Observation) Ask(generation uint64, description string) (answer wire.Answer, decided bool) {
	if o == nil || o.generation != generation || o.erasures != o.memory.erasures.Load() {
		return Miss(), false
	}
	ranking := o.ranker().Rank(question(description))
	if ranking.Verdict != resolve.Chosen {
		return Miss(), ranking.Verdict != resolve.NotFound
	}
	best := ranking.Matches[0]
	return hit(best.Target, best.Confidence, wire.ObservedAt{Generation: generation}), true
}
