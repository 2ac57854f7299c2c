package runtime

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	"bobby/backend/intent/steps"
	"bobby/backend/memory"
	"bobby/backend/redact"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// ownerWait ends before the minute after which many hosts give a call up.
const ownerWait = 45 * time.Second

// replyTime is kept back from a deadline, so that a call that waited can still say why.
const replyTime = 250 * time.Millisecond

// approver is the intent.Approver of one command.
type approver struct {
	c     *command
	sites []string
}

// approver is nil while the owner lists no site, so that approvals then cost nothing.
func (c *command) approver() steps.Approver {
	if sites := c.rt.Config().Owner.ApproveSites; len(sites) > 0 {
		return approver{c, sites}
	}
	return nil
}

func (a approver) Guards(addresses ...string) bool {
	// A blank popup or a blob may be the work of any site, and has its rights.
	return !strings.HasPrefix(a.c.page.URL(), "http") || slices.ContainsFunc(addresses, func(address string) bool {
		place, err := site.PlaceOf(address)
		return err == nil && site.Covers(a.sites, place)
	})
}

func (a approver) Approve(question submits.Question) error { return a.c.approve(question, false) }

func (c *command) approve(q submits.Question, again bool) error {
	if err := c.session.checkNotTaken(); err != nil {
		return err
	}
	q.Shown.Purpose = c.session.forReply(purposeOf(c.call.Input))
	q.Page, q.Label = c.pagePattern(q.URL), redact.Personal(c.session.forRecord(q.Shown.Control))
	return c.record.Approve(q, again)
}

func (c *command) pagePattern(address string) string {
	return memory.PagePattern(address, &c.session.memory.typed)
}

func (a approver) Await(ctx context.Context, asked error) error {
	c := a.c
	if !c.record.Awaiting() {
		return asked
	}
	waiting, cancel := c.whileOwnerMayAnswer(ctx)
	defer cancel()
	c.releasePage()
	if err := c.record.AwaitAnswer(waiting); err != nil {
		return err
	}
	if waiting.Err() != nil && c.lookedLate {
		return asked // the form keeps changing
	}
	c.lookedLate = waiting.Err() != nil
	if err := c.takePage(ctx); err != nil {
		return err
	}
	if err := c.rt.Paused(); err != nil {
		return err
	}
	return c.rt.checkShown(c.page)
}

// takePage waits for the page's turn.
func (c *command) takePage(ctx context.Context) error {
	if err := c.page.take(ctx); err != nil {
		return c.session.explain(ctx, wire.FailureOf(err))
	}
	c.hasPage = true
	return c.session.checkNotTaken()
}

func (c *command) releasePage() {
	if c.hasPage {
		c.hasPage = false
		c.page.release()
	}
}

// whileOwnerMayAnswer ends when the command has waited as long as it may, in all its waits together.
func (c *command) whileOwnerMayAnswer(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.waitsUntil.IsZero() {
		c.waitsUntil = time.Now().Add(ownerWaitOf(c.call.Input))
		if latest := c.deadline.Add(-replyTime); !c.deadline.IsZero() && latest.Before(c.waitsUntil) {
			c.waitsUntil = latest
		}
	}
	ctx, cancel := context.WithDeadline(ctx, c.waitsUntil)
	go func() {
		select {
		case <-c.rt.gate.closing:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// ownerWaitOf is an input's own timeoutMs, or else the default.
func ownerWaitOf(input any) time.Duration {
	if field := reflect.ValueOf(input).Elem().FieldByName("TimeoutMs"); field.IsValid() {
		if ms, ok := reflect.TypeAssert[*int](field); ok && ms != nil {
			return time.Duration(*ms) * time.Millisecond
		}
	}
	return ownerWait
}

// approvalTime is what a command may spend waiting for approvals.
func (c *command) approvalTime() time.Duration {
	if c.approver() == nil || c.call.Class() == wire.Replayable {
		return 0
	}
	return ownerWaitOf(c.call.Input)
}

// refuseScriptIfGuarded keeps scripts, which could submit anything, off a page that shows a listed site in any frame.
func (c *command) refuseScriptIfGuarded() error {
	if a := c.approver(); a != nil && a.Guards(c.page.Addresses()...) {
		return wire.Fail(wire.PolicyDenied, "scripts do not run where the owner approves each click").WithRepair("use the intents here")
	}
	return nil
}
