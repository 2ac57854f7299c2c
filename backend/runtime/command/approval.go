package command

import (
	"context"
	"slices"
	"strings"
	"time"

	"bobby/backend/intent/steps"
	"bobby/backend/memory"
	"bobby/backend/redact"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/limit"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// replyTime is kept back from a deadline, so that a call that waited can still say why.
const replyTime = 250 * time.Millisecond

// approver is the intent.Approver of one command.
type approver struct {
	c     *Command
	sites []string
}

// approver is nil while the owner lists no site, so that approvals then cost nothing.
func (c *Command) approver() steps.Approver {
	if sites := c.Runtime.Config().Owner.ApproveSites; len(sites) > 0 {
		return approver{c, sites}
	}
	return nil
}

func (a approver) Guards(addresses ...string) bool {
	// A blank popup or a blob may be the work of any site, and has its rights.
	return !strings.HasPrefix(a.c.Page.URL(), "http") || slices.ContainsFunc(addresses, func(address string) bool {
		place, err := site.PlaceOf(address)
		return err == nil && site.Covers(a.sites, place)
	})
}

func (a approver) Approve(question submits.Question) error { return a.c.approve(question, false) }

func (c *Command) approve(q submits.Question, again bool) error {
	if err := c.Session.CheckNotTaken(); err != nil {
		return err
	}
	q.Shown.Purpose = c.Session.ForReply(inputs.PurposeOf(c.Call.Input))
	q.Page, q.Label = c.PagePattern(q.URL), redact.Personal(c.Session.ForRecord(q.Shown.Control))
	return c.Record.Approve(q, again)
}

// PagePattern is an address without what identifies a record or was typed.
func (c *Command) PagePattern(address string) string {
	return memory.PagePattern(address, &c.Session.Memory.Typed)
}

func (a approver) Await(ctx context.Context, asked error) error {
	c := a.c
	if !c.Record.Awaiting() {
		return asked
	}
	waiting, cancel := c.whileOwnerMayAnswer(ctx)
	defer cancel()
	c.releasePage()
	if err := c.Record.AwaitAnswer(waiting); err != nil {
		return err
	}
	if waiting.Err() != nil && c.lookedLate {
		return asked // the form keeps changing
	}
	c.lookedLate = waiting.Err() != nil
	if err := c.takePage(ctx); err != nil {
		return err
	}
	if err := c.Runtime.Paused(); err != nil {
		return err
	}
	return c.Runtime.CheckShown(c.Page)
}

// takePage waits for the page's turn.
func (c *Command) takePage(ctx context.Context) error {
	if err := c.Page.Take(ctx); err != nil {
		return c.Session.Explain(ctx, wire.FailureOf(err))
	}
	c.hasPage = true
	return c.Session.CheckNotTaken()
}

func (c *Command) releasePage() {
	if c.hasPage {
		c.hasPage = false
		c.Page.Release()
	}
}

// whileOwnerMayAnswer ends when the command has waited as long as it may, in all its waits together.
func (c *Command) whileOwnerMayAnswer(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.waitsUntil.IsZero() {
		c.waitsUntil = time.Now().Add(c.ownerWait())
		if latest := c.deadline.Add(-replyTime); !c.deadline.IsZero() && latest.Before(c.waitsUntil) {
			c.waitsUntil = latest
		}
	}
	ctx, cancel := context.WithDeadline(ctx, c.waitsUntil)
	go func() {
		select {
		case <-c.Runtime.Gate.Closing:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// ownerWait ignores the timeoutMs of a routine's step, which was chosen for finding its control.
func (c *Command) ownerWait() time.Duration {
	if c.InRoutine {
		return limit.OwnerWait
	}
	return inputs.OwnerWaitOf(c.Call.Input)
}

// approvalTime is what a command may spend waiting for approvals.
func (c *Command) approvalTime() time.Duration {
	if c.approver() == nil || c.Call.Class() == wire.Replayable {
		return 0
	}
	return c.ownerWait()
}

// refuseScriptIfGuarded keeps scripts, which could submit anything, off a page that shows a listed site in any frame.
func (c *Command) refuseScriptIfGuarded() error {
	if a := c.approver(); a != nil && a.Guards(c.Page.Addresses()...) {
		return wire.Fail(wire.PolicyDenied, "scripts do not run where the owner approves each click").WithRepair("use the intents here")
	}
	return nil
}
