package verify

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"bobby/backend/site"
)

// Outcome is what became of a submit.
type Outcome string

// The outcomes.
const (
	// Undecided means that more may yet be seen.
	Undecided Outcome = "undecided"
	Completed Outcome = "completed"
	// Failed means that nothing was stored.
	Failed Outcome = "failed"
	// InDoubt means that the submit may have taken effect.
	InDoubt Outcome = "inDoubt"
	// Unmet is in doubt too: nothing spoke against the submit, but the expected state never came.
	Unmet Outcome = "unmet"
)

// Verdict is an outcome with its reason.
type Verdict struct {
	Outcome Outcome
	// Reason is in bobby's words, and Quotes are in the page's.
	Reason string
	Quotes []string
	// SignedOut means that the site no longer knows the visitor.
	SignedOut bool
	// NoRequest means that the click sent no request that could have carried a submit.
	NoRequest bool
	// LookAgain is when an Undecided verdict will change even if nothing else does.
	LookAgain Millis
}

// Sentence says why, in bobby's words and then the page's, which the caller has made safe to show.
func (v Verdict) Sentence(quoted string) string {
	sentence := v.Reason
	if v.NoRequest {
		sentence += ", and the click sent no request"
	}
	if v.SignedOut {
		sentence += ", so the session is signed out"
	}
	if quoted != "" {
		sentence += "; the page says " + quoted
	}
	return sentence
}

// judge is a trace with what was read from it.
type judge struct {
	Trace
	Delays
	traffic
	expected  Expectation
	page      Look
	remarks   []remark
	objection objection
}

func newJudge(trace Trace, expected Expectation, delays Delays) *judge {
	j := &judge{Trace: trace, Delays: delays, expected: expected}
	j.Standing = min(j.Standing, expected.Timeout/3)
	if len(trace.Looks) > 0 {
		j.page = trace.Looks[len(trace.Looks)-1]
	}
	j.remarks = j.readMessages()
	j.traffic = j.sortTraffic()
	j.objection = j.readObjection()
	return j
}

// Judge gives the verdict on a submit. Once the expectation's time is up, it is never Undecided.
func Judge(trace Trace, expected Expectation, delays Delays) Verdict {
	j := newJudge(trace, expected, delays)
	verdict := j.verdict()
	verdict.NoRequest = j.own == nil && j.related == nil
	if verdict.Outcome == Failed || verdict.Outcome == InDoubt {
		verdict.Quotes, verdict.SignedOut = j.objection.quotes, j.isSignedOut()
	}
	return verdict
}

// MayYetSucceed reports whether the expected state, were it seen later, would prove the submit.
func MayYetSucceed(trace Trace, expected Expectation, delays Delays) bool {
	j := newJudge(trace, expected, delays)
	return !j.page.Holds && !j.page.SignIn && j.objection.weight < serious && j.having(j.own, refused, unclear) == nil
}

func (j *judge) verdict() Verdict {
	if j.page.Unreachable {
		return doubt("the browser could not reach the server")
	}
	if waiting := j.having(j.own, pending); waiting != nil && !j.mayLeave(waiting) {
		return j.atLast(doubt("the server had not answered in time"))
	}
	shownEarly := j.showsContent() && j.objection.weight == nothing
	if j.page.Loading && !shownEarly && j.Now < j.deadline() {
		return Verdict{Outcome: Undecided, LookAgain: j.deadline()}
	}
	turnedDown, broken := j.having(j.own, refused), j.having(j.own, unclear)
	switch {
	case turnedDown != nil && len(turnedDown) == len(j.own):
		return j.afterRefusal(turnedDown[len(turnedDown)-1])
	case broken != nil && !j.mayLeave(broken):
		return j.after(j.calmAfter(lastAnswer(broken), j.Reaction), doubt(answerOf(broken[0])))
	case turnedDown != nil && !j.mayLeave(turnedDown):
		return j.after(j.calmAfter(lastAnswer(j.own), j.Grace), doubt(answerOf(turnedDown[0])+" to one request, and accepted another"))
	}
	for _, rule := range []func() (Verdict, bool){j.bySignIn, j.byErrorPage, j.byObjection, j.byRelated} {
		if verdict, applies := rule(); applies {
			return verdict
		}
	}
	return j.byExpectation()
}

// mayLeave reports whether some of the own requests can be left out, since they
// were only taken for the submit's and another was accepted.
func (j *judge) mayLeave(some []Request) bool {
	taken := j.having(j.own, accepted)
	if j.page.Closed && j.vouched() && !slices.ContainsFunc(some, func(r Request) bool { return r.Answered != 0 }) {
		return true // a popup that closes takes its answer with it
	}
	if j.sure || taken == nil {
		return false
	}
	return j.confirmedSince(lastAnswer(taken)) && j.objection.weight == nothing || !slices.ContainsFunc(some, func(r Request) bool {
		longPoll := j.fateOf(r) == pending && j.Now >= r.At+j.Patience && j.expected.Kind != Quiet && !j.isPrompt(r)
		blocked := r.Answered == 0 && r.Ended != 0 && !site.Same(r.URL, j.URL)
		return !longPoll && !blocked
	})
}

func (j *judge) afterRefusal(r Request) Verdict {
	// These ask for the same request again, once the page has a new token or has waited.
	mayRetry := slices.Contains([]int{http.StatusUnauthorized, 419, http.StatusTooManyRequests}, r.Status)
	delay := j.Grace
	switch {
	case j.page.Arrived != 0:
		delay = 0
	case j.objection.weight == decisive:
		delay = j.Reaction
	case mayRetry:
		delay = j.Retry
	}
	verdict := Verdict{Outcome: Failed, Reason: answerOf(r)}
	confirmed := j.confirmedSince(r.Answered) || !j.sure && (j.vouched() || j.praise() != 0)
	// Either of these may have stored what the refused request did not.
	tookAnother := j.having(j.related, pending, unclear) != nil || slices.ContainsFunc(j.having(j.related, accepted), func(r Request) bool { return r.Carries > 0 })
	if j.objection.weight < serious && (confirmed || tookAnother) {
		verdict = doubt(answerOf(r) + ", yet there are signs that the submit went through")
	}
	if delay == 0 {
		return verdict
	}
	return j.after(j.calmAfter(r.Answered, delay), verdict)
}

func (j *judge) isSignedOut() bool {
	return !j.WasSignIn && (j.page.SignIn || slices.ContainsFunc(j.own, func(r Request) bool {
		return r.Status == http.StatusUnauthorized && !j.SendsPassword || r.leadsToSignIn() && !r.Main
	}))
}

// bySignIn judges a submit that ends on a sign-in page.
func (j *judge) bySignIn() (Verdict, bool) {
	if j.WasSignIn && j.SendsPassword && j.page.SignIn && j.page.AsksPassword && j.own != nil && !j.vouched() {
		const reason = "the site still asks to sign in"
		cameBack := j.page.Arrived != 0 && site.WithoutQuery(cmp.Or(j.page.URL, j.URL)) == site.WithoutQuery(j.URL)
		if cameBack && j.praise() == 0 {
			return Verdict{Outcome: Failed, Reason: reason}, true
		}
		if j.objection.weight >= serious || !j.holds() {
			return Verdict{}, false
		}
		return j.after(j.calmAfter(lastAnswer(j.own), j.Standing), doubt(reason)), true
	}
	// Signing up or out ends there too, and then the caller expects it.
	comeBack := returnWords.in(strings.TrimPrefix(j.page.URL, site.WithoutQuery(j.page.URL)))
	expected := j.page.SignIn && j.vouched() && (j.expected.Kind == Address && !j.page.InQuery || j.expected.Kind == Content && (!comeBack || j.praise() != 0))
	if !j.isSignedOut() || expected {
		return Verdict{}, false
	}
	const reason = "the site asks to sign in"
	// Had a script's request been accepted, the page would have left for a reason of its own.
	sentOn := !slices.ContainsFunc(j.own, func(r Request) bool { return r.LedTo == "" && r.Type != "document" })
	if sentOn && j.praise() == 0 && (j.objection.weight == decisive || comeBack && j.own != nil && !j.SendsPassword) {
		return Verdict{Outcome: Failed, Reason: reason}, true
	}
	return j.after(j.calmAfter(max(j.page.Arrived, lastAnswer(j.own)), j.Grace), doubt(reason)), true
}

// byErrorPage doubts a submit that led on to an error. Only expected content can vouch for such a page.
func (j *judge) byErrorPage() (Verdict, bool) {
	status := j.page.Status
	for _, r := range j.own {
		status = max(status, r.LastStatus)
	}
	return doubt(fmt.Sprintf("the page that followed answered %d", status)), status >= http.StatusBadRequest && !j.showsContent()
}

// byObjection judges a submit that no server refused, by what the page holds against it.
func (j *judge) byObjection() (Verdict, bool) {
	o, answered := j.objection, lastAnswer(j.own)
	says := func(answer Answer) bool {
		return slices.ContainsFunc(j.own, func(r Request) bool { return r.Body == answer })
	}
	stored := says(Accepts) || slices.ContainsFunc(j.own, func(r Request) bool { return r.Status == http.StatusCreated })
	praised := j.praise() != 0 && j.praise() >= min(o.at, answered)-j.Reaction
	reason := "the page reports an error"
	if o.quotes == nil {
		reason = "the page marks a field invalid"
	}
	switch {
	case o.weight == nothing && says(Wavers) && !j.confirmedSince(answered):
		return j.after(j.calmAfter(answered, j.Standing), doubt("the server's answer reports an error")), true
	case o.weight == nothing, o.weight == slight && (j.vouched() || praised || stored || !j.holds()):
		return Verdict{}, false
	// The caller's own sign of success outweighs marks, and outweighs an error that comes with good news.
	case j.vouched() && (o.quotes == nil || praised && j.confirmedSince(answered)):
		return Verdict{}, false
	}
	delay := j.Grace
	switch {
	case j.page.Marks == BrowserMarks && j.own == nil, j.page.Arrived != 0 && o.weight == decisive:
		delay = 0
	case j.own == nil && j.page.Marks != NewMarks && !slices.ContainsFunc(j.remarks, func(r remark) bool { return !r.Repeated }):
		delay = j.Patience // nothing has changed, so the page may not have acted yet
	case j.expected.Kind != Quiet && (o.quotes == nil && j.own != nil || o.weight < decisive):
		delay = j.Standing // the expected state may still come
	}
	verdict := Verdict{Outcome: Failed, Reason: reason}
	if o.weight < decisive || stored || j.vouched() || j.praise() != 0 || j.own != nil && j.having(j.related, pending, refused, unclear) != nil {
		verdict = doubt(reason)
	}
	if delay == 0 {
		return verdict, true
	}
	return j.after(j.calmAfter(max(o.at, answered), delay), verdict), true
}

// byRelated holds back a success while a request that may be its next step is open, or has failed.
func (j *judge) byRelated() (Verdict, bool) {
	if j.related == nil || !j.holds() || j.confirmedSince(cmp.Or(lastAnswer(j.own), lastAnswer(j.related), j.deadline())) {
		return Verdict{}, false
	}
	for _, r := range j.having(j.related, pending) {
		if j.Now < min(r.At+j.Patience, j.deadline()) {
			return Verdict{Outcome: Undecided, LookAgain: min(r.At+j.Patience, j.deadline())}, true
		}
	}
	failing := where(j.having(j.related, refused, unclear), func(r Request) bool { return r.Answered != 0 || site.Same(r.URL, j.URL) && !j.page.Moved })
	if failing == nil {
		return Verdict{}, false
	}
	return j.after(lastAnswer(failing)+j.Grace, doubt(answerOf(failing[0])+" after the click")), true
}

// byExpectation completes a submit that nothing speaks against, once the page can be believed.
func (j *judge) byExpectation() Verdict {
	if !j.holds() {
		return j.atLast(Verdict{Outcome: Unmet})
	}
	answered, done := lastAnswer(j.own), Verdict{Outcome: Completed}
	switch {
	case j.page.Arrived != 0, j.page.Closed:
		return done
	case j.own == nil:
		// An optimistic page may send its request after it has shown success.
		return j.after(j.calmAfter(j.Clicked, j.Grace), done)
	case j.confirmedSince(answered):
		return done
	case j.sure && (j.own[len(j.own)-1].Body == Accepts || j.page.Written >= answered-j.Lag && j.page.Written > j.Clicked):
		return done
	default:
		// What the page showed before the answer came, it may yet take back.
		return j.after(j.calmAfter(answered, j.Reaction), done)
	}
}

func (j *judge) holds() bool {
	if j.expected.Kind != Quiet {
		return j.page.Holds
	}
	return !j.page.Loading && j.Now >= j.busyUntil(j.expected.MaxInFlight, func(Request) bool { return true })+j.expected.Idle && j.hadEffect()
}

func (j *judge) showsContent() bool { return j.expected.Kind == Content && j.page.Holds }

// vouched reports whether a state that only success should bring has come.
func (j *judge) vouched() bool {
	// A form that is sent back has a new address too.
	return j.page.Holds && (j.expected.Kind == Content || j.expected.Kind == Address && (j.page.Form == "" || j.page.Arrived == 0))
}

// confirmedSince reports whether the page showed success only after a moment, and so not merely in hope.
func (j *judge) confirmedSince(at Millis) bool {
	if j.praise() >= max(at-j.Lag, j.Clicked+j.Lag) {
		return true
	}
	return j.vouched() && (j.page.Arrived >= at && j.page.Arrived != 0 || !j.Looks[0].Holds && j.since(func(l Look) bool { return l.Holds }) >= at)
}

// since is from when the page has been in a state without a break, or 0.
func (j *judge) since(state func(Look) bool) (at Millis) {
	for _, look := range slices.Backward(j.Looks) {
		if !state(look) {
			break
		}
		at = look.At
	}
	return at
}

func (j *judge) deadline() Millis { return j.Clicked + j.expected.Timeout }

// after holds a verdict back until a moment, or until the time is up.
func (j *judge) after(at Millis, verdict Verdict) Verdict {
	if at = min(at, j.deadline()); j.Now < at {
		return Verdict{Outcome: Undecided, LookAgain: at}
	}
	return verdict
}

func (j *judge) atLast(verdict Verdict) Verdict { return j.after(j.deadline(), verdict) }

func doubt(reason string) Verdict { return Verdict{Outcome: InDoubt, Reason: reason} }
