package intent

import (
	"context"
	"errors"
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
	return readAnswers(s.traffic(), s.before.URL, s.clicked.element.Frame.URL)
}

// settle returns nil for a proved submit, errRejected, or why neither is certain.
func (s *submission) settle(ctx context.Context) error {
	s.expectation.clicked()
	settled, err := s.await(ctx, s.page, s.look)
	if settled || err != nil {
		return err
	}
	answers := s.answers()
	if answers.pending && !answers.accepted {
		return wire.Fail(wire.WaitConditionTimedOut, "the server had not answered within %s", s.timeout)
	}
	if err := answers.doubt(true); err != nil && answers.refused == 0 {
		return err
	}
	// Marks from before the click count only when nothing can have gone through.
	marked := len(s.after.Issues) > 0 && !answers.pending && (s.after.FreshIssues || answers.provesNoEffect())
	if marked && s.sameForm(ctx) || answers.refused != 0 && answers.provesNoEffect() && !answers.foreign {
		return errRejected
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
	if answers.pending && (quiet || !answers.accepted && !answers.foreign) {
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
	return false, s.earlyRejection(ctx, answers)
}

// weigh decides a submit whose condition holds, but could hold after a rejection too.
func (s *submission) weigh(ctx context.Context, answers answers, quiet bool) error {
	doubt := answers.doubt(quiet)
	if doubt != nil && answers.refused == 0 {
		return doubt
	}
	marked := len(s.after.Issues) > 0 && (quiet || s.after.FreshIssues && s.sameForm(ctx))
	if marked || quiet && answers.refused != 0 && answers.provesNoEffect() {
		return errRejected
	}
	if doubt == nil && (s.arrivedAt != s.page || s.newDocument()) {
		return errorPage(s.arrivedAt)
	}
	return doubt
}

// earlyRejection spares the wait for a state that a rejected form will never reach.
func (s *submission) earlyRejection(ctx context.Context, answers answers) error {
	if !s.after.FreshIssues || !answers.provesNoEffect() && !s.newDocument() || answers.broken != 0 {
		s.markedSince = time.Time{}
		return nil
	}
	if s.markedSince.IsZero() {
		s.markedSince = time.Now()
	}
	if s.page.QuietFor(wire.Condition{IgnoreLongLived: true}, s.markedSince) >= rejectionGrace && s.sameForm(ctx) {
		return errRejected
	}
	return nil
}

// sameForm reports whether the marks are on the form that was sent, not on the step after it.
func (s *submission) sameForm(ctx context.Context) bool {
	if s.page.State().Navigations == s.before.Navigations {
		return true
	}
	again, err := s.command.resolve(ctx, resolve.Query{Want: resolve.WantAny, Hints: s.clicked.Target})
	return err == nil && again.found()
}

// doubt is why the servers' answers speak against success. A strict reading, for
// when they are all the evidence there is, lets no accepted write excuse another.
func (a answers) doubt(strict bool) error {
	unknown := func(format string, args ...any) error { return wire.Fail(wire.VerificationFailed, format, args...) }
	switch {
	case a.accepted && !strict:
		return nil
	case a.broken != 0 || strict && a.brokenRead != 0:
		return unknown("the server answered %d", max(a.broken, a.brokenRead))
	case a.foreign && !strict:
		return nil
	case a.lost && !a.accepted:
		return unknown("the request got no answer")
	case a.refused != 0:
		return unknown("the server answered %d", a.refused)
	default:
		return nil
	}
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
