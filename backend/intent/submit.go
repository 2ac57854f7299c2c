package intent

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// rejectionGrace is how long fresh validation marks must stand, with nothing in
// flight, before they end the wait for the expected state.
const rejectionGrace = 400 * time.Millisecond

func (c *command) submitAndVerify(ctx context.Context, in *wire.SubmitAndVerify) error {
	return c.crossBoundary(ctx, aimAt(in.Aim, resolve.WantSubmit), in.ExpectedState)
}

// crossBoundary clicks once. From then on the outcome is completed, provably
// rejected, or unsettled: no error of any kind passes for "not done".
func (c *command) crossBoundary(ctx context.Context, s seek, wait wire.Wait) error {
	e, err := c.newExpectation(wait)
	if err != nil {
		return err
	}
	a := activation{boundary: true, before: func(k control) error { return e.begin(ctx, k, true) }}
	err = c.activate(ctx, s, &a)
	if !a.sent {
		return c.conclude(a.control, err)
	}
	b := &submission{expectation: e, command: c, clicked: a.control}
	if err == nil {
		err = b.settle(ctx)
	}
	return c.conclude(a.control, b.report(ctx, err))
}

// submission is the time after a boundary click.
type submission struct {
	*expectation
	command *command
	clicked control

	after       aftermath
	markedSince time.Time
}

var errRejected = wire.Fail(wire.VerificationFailed, "the submit was rejected").
	WithRepair("correct the fields in formValidation, or what the page's text asks for, and only then submit again")

func (s *submission) answers() answers {
	// What the next document asks for is no answer to the click.
	state := s.page.State()
	requests := slices.DeleteFunc(s.traffic(), func(r browser.Request) bool {
		return state.Documents != s.before.Documents && !r.Main && r.Started.After(state.Arrived)
	})
	return readAnswers(requests, s.before.URL, s.clicked.element.Frame.URL)
}

// settle returns nil for a proved submit, errRejected, or why neither is certain.
func (s *submission) settle(ctx context.Context) error {
	s.expectation.clicked()
	settled, err := s.await(ctx, s.page, s.look)
	if settled || err != nil {
		return err
	}
	answers := s.answers()
	if answers.awaited(true) && !answers.submission().accepted {
		return wire.Fail(wire.WaitConditionTimedOut, "the server had not answered within %s", s.timeout)
	}
	if s.rejected(ctx, answers) {
		return errRejected
	}
	if doubt := answers.doubt(true); doubt != nil {
		return doubt
	}
	return s.unproved(ctx)
}

func (s *submission) look(ctx context.Context) (bool, error) {
	if s.page.State().ErrorPage && s.newDocument() {
		return false, browser.ErrUnreachable
	}
	proved, err := s.proved(ctx)
	if err != nil {
		return false, err
	}
	answers := s.answers()
	quiet := s.Kind == wire.ConditionNetworkQuiet
	// An optimistic page shows success before the server has answered.
	if answers.awaited(quiet) {
		return false, nil
	}
	// Expected content that newly appeared outweighs any mark, since forms often flag their fields as they reset.
	if proved && s.readsElements() && !s.negative() && !s.heldBefore {
		return true, answers.doubt(false)
	}
	if !s.page.State().Loaded() {
		return false, nil
	}
	if s.after, err = s.aftermath(ctx); err != nil {
		return false, err
	}
	if proved {
		return true, s.weigh(ctx, answers, quiet)
	}
	if s.marksHaveStood(answers) && s.rejected(ctx, answers) {
		return false, errRejected
	}
	return false, nil
}

// weigh decides a submit whose condition holds, but could hold after a rejection too.
func (s *submission) weigh(ctx context.Context, answers answers, quiet bool) error {
	if (quiet || s.after.FreshIssues) && s.rejected(ctx, answers) {
		return errRejected
	}
	if doubt := answers.doubt(quiet); doubt != nil {
		return doubt
	}
	if quiet && len(s.after.Issues) > 0 {
		return wire.Fail(wire.VerificationFailed, "%s is marked invalid, which may not be about this submit", s.after.Issues[0].Target)
	}
	if s.arrivedAt != s.page || s.newDocument() {
		return errorPage(s.arrivedAt)
	}
	return nil
}

// rejected reports whether the browser, the page or the site provably turned the submit down.
func (s *submission) rejected(ctx context.Context, answers answers) bool {
	sent := answers.submission()
	if sent.broken != 0 || !sent.pending.IsZero() || sent.lost && !sent.accepted {
		return false
	}
	// Marks from before the click count only when nothing can have gone through.
	marked := len(s.after.Issues) > 0 && (s.after.FreshIssues || sent.hadNoEffect())
	return answers.own.refused != 0 && sent.hadNoEffect() || marked && s.sameForm(ctx)
}

// marksHaveStood reports whether fresh marks have stood long enough to end the
// wait early. After an accepted request, the expected state gets its whole time.
func (s *submission) marksHaveStood(answers answers) bool {
	if !s.after.FreshIssues || !answers.submission().hadNoEffect() && !s.newDocument() {
		s.markedSince = time.Time{}
		return false
	}
	if s.markedSince.IsZero() {
		s.markedSince = time.Now()
	}
	return s.page.QuietFor(wire.Condition{IgnoreLongLived: true}, s.markedSince) >= rejectionGrace
}

// sameForm reports whether the marks are on the form that was sent, not on the page after it.
func (s *submission) sameForm(ctx context.Context) bool {
	state := s.page.State()
	// A server redirects after a post that it accepts, and answers one that it rejects in place.
	answeredInPlace := slices.ContainsFunc(s.traffic(), func(r browser.Request) bool {
		return r.Main && r.Method != http.MethodGet && r.URL == state.URL && r.Status == state.HTTPStatus
	})
	if answeredInPlace || withoutQuery(state.URL) == withoutQuery(s.before.URL) {
		return true
	}
	again, err := s.command.resolve(ctx, resolve.Query{Want: resolve.WantAny, Hints: s.clicked.Target})
	return err == nil && again.found()
}

// report adds the evidence for how the submit ended, and returns its failure.
func (s *submission) report(ctx context.Context, err error) error {
	c := s.command
	switch {
	case err == nil && s.Kind != wire.ConditionNetworkQuiet:
		c.arrive(s.expectation)
		return nil
	case err == nil:
		c.arrive(s.expectation)
		c.add(wire.SubmitSettlement{Outcome: wire.Settled})
	case errors.Is(err, errRejected):
		issues := append([]wire.ValidationIssue{}, s.after.Issues...)
		for i := range issues {
			issues[i].Validity.Message, _ = c.excerpt(issues[i].Validity.Message, maxMessageChars)
		}
		c.add(wire.SubmitSettlement{Outcome: wire.ValidationRejected}, wire.FormValidation{Issues: issues})
	default:
		err = s.unsettled(err)
	}
	c.addInspection(ctx)
	return err
}

func (s *submission) unsettled(err error) error {
	cause := *wire.FailureOf(err)
	cause.Message = "clicked " + s.clicked.Target.String() + ", but " + cause.Message
	if s.Kind != wire.ConditionNetworkQuiet && !s.heldBefore && s.answers().doubt(false) == nil {
		s.command.report.Proof = &s.Condition
	}
	if cause.Code == wire.DialogOpen {
		return cause.AsUnsettled().WithRepair("answer it with dialog, then settle the submit with workflow_recover; do not submit again")
	}
	return cause.AsUnsettled()
}
