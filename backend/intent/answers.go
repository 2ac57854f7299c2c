package intent

import (
	"net/http"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/memory"
)

// answers is what servers said to the requests that followed a click. A write
// is a request that may carry the submission: not a GET, or the page's own document.
type answers struct {
	accepted bool // a write got a 2xx or 3xx
	refused  int  // the 4xx of the last write, or 0
	broken   int  // a 5xx of a write, or 0
	lost     bool // a write ended with no answer
	pending  bool // a write has no answer yet
	// brokenRead is a 5xx of any other request, or 0.
	brokenRead int
	// foreign means that all the writes went to other sites, so they may be mere analytics.
	foreign bool
}

func isWrite(r browser.Request) bool {
	return r.Main || !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, r.Method)
}

// readAnswers weighs the site's own writes; other sites' count only when it made none.
func readAnswers(requests []browser.Request, siteURLs ...string) answers {
	own := func(r browser.Request) bool {
		return r.Main || slices.ContainsFunc(siteURLs, func(site string) bool { return memory.SiteKey(site) == memory.SiteKey(r.URL) })
	}
	hasOwn := slices.ContainsFunc(requests, func(r browser.Request) bool { return isWrite(r) && own(r) })
	var a answers
	for _, r := range requests {
		if !isWrite(r) {
			if own(r) && r.Status >= http.StatusInternalServerError {
				a.brokenRead = r.Status
			}
			continue
		}
		if hasOwn && !own(r) {
			continue
		}
		a.foreign = !hasOwn
		switch {
		case r.Pending():
			a.pending = true
		case r.Abandoned():
			a.lost = true
		case r.Status >= http.StatusInternalServerError:
			a.broken = r.Status
		case r.Status >= http.StatusBadRequest:
			a.refused = r.Status
		default:
			a.accepted, a.refused = true, 0
		}
	}
	return a
}

// provesNoEffect reports whether the server got no submission, or turned every one down.
func (a answers) provesNoEffect() bool {
	return !a.accepted && a.broken == 0 && !a.lost && !a.pending
}
