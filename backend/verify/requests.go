package verify

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"bobby/backend/site"
)

// fate is how a request stands.
type fate int

const (
	pending fate = iota
	accepted
	refused
	// unclear is a server's fault, no answer, or an answer that points both ways.
	unclear
)

// traffic is the requests that followed the click, sorted by what they have to do with it.
type traffic struct {
	// own carried the submit. Unless it is sure, they are only the likeliest.
	own  []Request
	sure bool
	// related may be further steps of it. All others are noise.
	related []Request
}

// IsCall reports whether the request is of a type that could carry a submit.
func (r Request) IsCall() bool {
	return slices.Contains([]string{"document", "fetch", "xhr", Socket}, r.Type)
}

func (r Request) writes() bool {
	return r.IsCall() && !r.Reads && !site.OnlyReads(r.Method)
}

func (r Request) sameEndpoint(other Request) bool {
	return r.Method == other.Method && r.Reads == other.Reads && site.WithoutQuery(r.URL) == site.WithoutQuery(other.URL)
}

// isTelemetry reports whether the address is named as reports about a visit are.
func (r Request) isTelemetry() bool {
	origin, path := site.Split(r.URL)
	path = strings.TrimRight(path, "/")
	return r.Type == "ping" || r.Type != "document" && (r.Method == http.MethodPost || r.Method == http.MethodGet) &&
		(telemetryWords.in(path[strings.LastIndex(path, "/")+1:]) || telemetryServiceWords.in(origin+"/"+path))
}

// leadsToSignIn reports whether the request was sent on to a sign-in address.
func (r Request) leadsToSignIn() bool {
	_, from := site.Split(r.URL)
	_, to := site.Split(r.LedTo)
	return signInWords.in(to) && !signInWords.in(from)
}

// beats returns when the request's endpoint was called, counting a burst once.
func (j *judge) beats(r Request) []Millis {
	var beats []Millis
	for _, other := range j.Requests {
		if r.Type == other.Type && r.sameEndpoint(other) && (beats == nil || other.At-beats[len(beats)-1] > j.Burst) {
			beats = append(beats, other.At)
		}
	}
	return beats
}

// isPoll reports whether the request is one of three at even intervals.
func (j *judge) isPoll(r Request) bool {
	beats := j.beats(r)
	for i := 2; i < len(beats); i++ {
		first, second := beats[i-1]-beats[i-2], beats[i]-beats[i-1]
		if r.At >= beats[i-2] && r.At <= beats[i]+j.Burst && 2*max(first, second) <= 3*min(first, second) {
			return true
		}
	}
	return false
}

func (j *judge) isPrompt(r Request) bool { return r.At <= j.Clicked+j.Prompt }

func (j *judge) isNoise(r Request) bool {
	return r.Ignored || r.isTelemetry() || (r.IsCall() || r.Type == "image") && j.isPoll(r)
}

// sortTraffic finds the submit's own requests. The best sign is that one carries the
// form's values, or posts a document; then that it is any write which is no noise.
func (j *judge) sortTraffic() traffic {
	calls := where(j.Requests, func(r Request) bool {
		// What the next document asks for is no answer to the click.
		return r.At >= 0 && r.IsCall() && (j.page.Arrived == 0 || r.At < j.page.Arrived || r.Main)
	})
	most := 0
	for _, r := range calls {
		if r.writes() {
			most = max(most, r.Carries)
		}
	}
	carries := func(r Request) bool {
		return r.writes() && (r.Carries > 0 && 2*r.Carries >= most || r.Type == "document" && (r.Main || j.isPrompt(r) || site.Same(r.URL, j.URL)))
	}
	atHome := func(r Request) bool { return r.Main || site.Same(r.URL, j.URL) }
	plausible := func(r Request) bool {
		return r.writes() && r.Type != Socket && !r.Ignored && !r.isTelemetry() && (j.isPrompt(r) || !j.isPoll(r))
	}
	for _, sign := range []struct {
		sure  bool
		shows func(Request) bool
	}{
		{true, func(r Request) bool { return carries(r) && !r.isTelemetry() && atHome(r) }},
		{true, func(r Request) bool { return carries(r) && !r.isTelemetry() }},
		{false, func(r Request) bool { return plausible(r) || carries(r) && atHome(r) }},
		{true, func(r Request) bool { return r.Main || r.Carries > 0 && !j.isNoise(r) }},
		{false, func(r Request) bool { return r.Type == Socket && !j.HasValues && j.isPrompt(r) && !j.isPoll(r) }},
	} {
		own := where(calls, sign.shows)
		if own == nil {
			continue
		}
		related := where(calls, func(r Request) bool {
			follows := own[0].Answered != 0 && r.At >= own[0].Answered-j.Lag && r.At > own[0].At && !j.isPrompt(r)
			return !sign.shows(r) && plausible(r) && (carries(r) || follows && atHome(r))
		})
		return traffic{own: j.withoutRetried(own), sure: sign.sure, related: j.withoutRetried(related)}
	}
	return traffic{related: where(calls, func(r Request) bool { return j.isPrompt(r) && atHome(r) && !j.isNoise(r) && r.Type != Socket })}
}

// withoutRetried drops an error once the page has tried the same again and got further.
func (j *judge) withoutRetried(requests []Request) []Request {
	return where(requests, func(r Request) bool {
		was := j.fateOf(r)
		return was == pending || was == accepted || !slices.ContainsFunc(requests, func(again Request) bool {
			return again.sameEndpoint(r) && again.At > r.At && again.At >= r.settledAt()-j.Lag && (was == refused || j.fateOf(again) != refused)
		})
	})
}

func (r Request) settledAt() Millis { return cmp.Or(r.Answered, r.Ended) }

func (j *judge) hasCome(at Millis) bool { return at != 0 && at <= j.Now }

func (j *judge) fateOf(r Request) fate {
	switch {
	case !j.hasCome(r.settledAt()):
		return pending
	case r.Answered == 0, r.Status >= http.StatusInternalServerError, r.Status == http.StatusRequestTimeout:
		return unclear
	case r.Status >= http.StatusBadRequest:
		return refused
	case r.Body == Refuses && r.Status != http.StatusCreated && r.LedTo == "":
		return refused
	case r.Body == Refuses, r.Body == Breaks:
		return unclear
	// The page may know more of such an answer than bobby does, and says so by confirming it.
	case r.Body == Unfinished, r.Type == Socket && r.Body == "":
		if j.Now < r.Answered+j.Patience && !j.confirmedSince(r.Answered) {
			return pending
		}
		return accepted
	default:
		return accepted
	}
}

func (j *judge) having(requests []Request, fates ...fate) []Request {
	return where(requests, func(r Request) bool { return slices.Contains(fates, j.fateOf(r)) })
}

// lastAnswer is when the latest of the requests got its answer.
func lastAnswer(requests []Request) (at Millis) {
	for _, r := range requests {
		at = max(at, r.settledAt())
	}
	return at
}

// busyUntil is when the page last had more than a few requests in flight, noise and long polls apart.
func (j *judge) busyUntil(few int, counts func(Request) bool) Millis {
	requests := where(j.Requests, func(r Request) bool { return r.At >= 0 && r.Type != Socket && counts(r) && !j.isNoise(r) })
	end := func(r Request) Millis { return min(cmp.Or(r.Ended, j.Now), j.Now, r.At+j.Patience) }
	last := max(j.Clicked, j.page.Arrived, lastAnswer(j.own))
	for _, ending := range requests {
		if at := end(ending); at > last && len(where(requests, func(r Request) bool { return min(r.At, j.Now) <= at && end(r) >= at })) > few {
			last = at
		}
	}
	return last
}

// calmAfter is when a delay will have passed since a moment, and since the calls that may lead to another request.
func (j *judge) calmAfter(at, delay Millis) Millis {
	busy := j.busyUntil(0, func(r Request) bool { return r.IsCall() || r.Type == "script" })
	return max(at+delay, min(busy, at+j.Patience)+min(delay, j.Reaction))
}

// answerOf says how a request was answered, without a word of its body.
func answerOf(r Request) string {
	switch {
	case r.Answered == 0:
		return "the request got no answer"
	case r.Status >= http.StatusBadRequest:
		return fmt.Sprintf("the server answered %d", r.Status)
	case r.Body == Refuses:
		return "the server's answer says no"
	default:
		return "the server's answer reports an error"
	}
}

func where[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
