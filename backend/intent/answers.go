package intent

import (
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// answers is what servers said to the requests that followed a click. A write is
// a request that may carry the submission: not a GET, or the page's own document.
// Other sites' writes are kept apart, since they are often mere analytics.
type answers struct {
	own, foreign writes
	// brokenRead is a 5xx to one of the site's other requests, or 0.
	brokenRead int
}

// writes sums up some writes. An error stands until the same address accepts a retry.
type writes struct {
	accepted bool // one got a 2xx or 3xx
	refused  int  // a 4xx, or 0
	broken   int  // a 5xx, or 0
	lost     bool // one ended with no answer
	// pending is when the latest unanswered one began, or zero.
	pending time.Time
}

func isWrite(r browser.Request) bool {
	return r.Main || !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, r.Method)
}

func isAccepted(r browser.Request) bool { return r.Status != 0 && r.Status < http.StatusBadRequest }

func readAnswers(requests []browser.Request, siteURLs ...string) answers {
	var a answers
	for i, r := range requests {
		own := r.Main || slices.ContainsFunc(siteURLs, func(at string) bool { return site.Same(at, r.URL) })
		retried := !isAccepted(r) && slices.ContainsFunc(requests[i+1:], func(later browser.Request) bool {
			return isAccepted(later) && later.Method == r.Method && withoutQuery(later.URL) == withoutQuery(r.URL)
		})
		switch {
		case retried && !r.Pending():
		case isWrite(r) && own:
			a.own.add(r)
		case isWrite(r):
			a.foreign.add(r)
		case own && r.Status >= http.StatusInternalServerError:
			a.brokenRead = r.Status
		}
	}
	return a
}

func (w *writes) add(r browser.Request) {
	switch {
	case r.Pending():
		w.pending = r.Started
	case r.Abandoned():
		w.lost = true
	case r.Status >= http.StatusInternalServerError:
		w.broken = r.Status
	case r.Status >= http.StatusBadRequest:
		w.refused = r.Status
	default:
		w.accepted = true
	}
}

// hadNoEffect reports whether none was sent, or every one was turned down.
func (w writes) hadNoEffect() bool {
	return !w.accepted && w.broken == 0 && !w.lost && w.pending.IsZero()
}

// submission is the site's own writes or, where it made none, the other sites'.
func (a answers) submission() writes {
	if a.own == (writes{}) {
		return a.foreign
	}
	return a.own
}

// awaited reports whether an answer that matters is still to come. A strict
// reading is for when the answers are all the evidence there is.
func (a answers) awaited(strict bool) bool {
	if strict {
		return !a.submission().pending.IsZero()
	}
	// Once one was accepted, another that stays open may be a long poll.
	return !a.own.pending.IsZero() && (!a.own.accepted || time.Since(a.own.pending) < answerPatience)
}

// doubt is why the answers speak against success, or nil.
func (a answers) doubt(strict bool) error {
	status, lost := a.submission().broken, a.own.lost && !a.own.accepted
	if !a.own.accepted {
		status = max(status, a.own.refused)
	}
	if strict {
		status = max(status, a.own.refused, a.foreign.refused, a.foreign.broken, a.brokenRead)
		lost = a.submission().lost && !a.submission().accepted
	}
	switch {
	case status != 0:
		return wire.Fail(wire.VerificationFailed, "the server answered %d", status)
	case lost:
		return wire.Fail(wire.VerificationFailed, "the request got no answer")
	default:
		return nil
	}
}
