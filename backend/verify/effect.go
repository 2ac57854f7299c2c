package verify

import "slices"

// HadEffect reports whether a request, a navigation or a change of the page followed
// the click. Polls, clocks and telemetry go on without it, so they are no effect.
func HadEffect(trace Trace, expected Expectation, delays Delays) bool {
	return newJudge(trace, expected, delays).hadEffect()
}

// Settled reports whether the page has finished what the click set off.
func Settled(trace Trace, expected Expectation, delays Delays) bool {
	j := newJudge(trace, expected, delays)
	calm := j.calmAfter(max(j.Clicked, j.page.Arrived), j.Reaction)
	// A page with a clock never stops writing.
	return !j.page.Loading && j.having(j.own, pending) == nil && j.Now >= max(calm, min(j.page.Written+j.Reaction, calm+j.Standing))
}

func (j *judge) hadEffect() bool {
	if j.page.Moved || j.sure || j.praise() != 0 || j.page.Changed != 0 && j.Now >= j.page.Changed+j.Standing {
		return true
	}
	return slices.ContainsFunc(j.Requests, func(r Request) bool {
		if r.At < 0 || !r.IsCall() || j.isNoise(r) {
			return false
		}
		near := where(j.beats(r), func(at Millis) bool { return at > r.At-2*j.Standing })
		return j.isPrompt(r) && r.writes() || len(near) == 1 && (j.isPrompt(r) || j.Now >= r.At+j.Standing)
	})
}
