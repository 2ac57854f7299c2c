package submits

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"

	"bobby/backend/wire"
)

const (
	// ApprovalTime is how long a request, and the answer to it, hold.
	ApprovalTime = 10 * time.Minute
	// mostWaiting bounds one agent's requests, each of which holds a picture.
	mostWaiting = 20
)

// Question is an activation that needs the owner's approval.
type Question struct {
	// Shown is what the owner reads. The ledger sets its id, agent, session and times.
	Shown wire.Approval
	Control
	// Page is the pattern of the control's address, and Label its name without typed values.
	Page, Label string
	// State is all else that must stay as it is for an answer to hold. Only a digest is kept.
	State []string
	// Picture is called once, for a request that is new.
	Picture func() wire.ApprovalPicture
}

// request is a question from when it is asked until its answer is used. It never reaches the disk.
type request struct {
	shown   wire.Approval
	picture wire.ApprovalPicture
	always  wire.AlwaysAllowed
	pageID  string
	// state is a digest of exactly what was asked.
	state  string
	expiry *time.Timer

	// answer and withdrawn are set under the ledger's lock, before over is closed.
	answer    wire.ApprovalAnswer
	withdrawn bool
	over      chan struct{}
}

func (r *request) waiting() bool { return r.answer.Decision == "" && !r.withdrawn }

// Approve uses up the owner's approval of a question. With none, it gives up the
// command's claim, asks the owner unless that was done already, and fails with awaitingOwner.
func (c *Command) Approve(q Question, again bool) error {
	l, id := c.call.ledger, c.identity()
	target, _ := json.Marshal(q.Target) // a target always encodes
	control := l.Digest("always", q.Page, string(target), q.Shown.Action, q.Shown.SendsTo)[:idLength]
	state := l.Digest(append([]string{"approval", id.PageID, control, q.URL, q.Shown.Detail, q.Shown.Row}, q.State...)...)
	if l.always.holds(control) || again && state == c.approved {
		return nil
	}
	r := l.findRequest(state)
	if r == nil {
		r = &request{shown: q.Shown, picture: q.Picture(), pageID: id.PageID, state: state, over: make(chan struct{})}
		r.shown.ID, r.shown.Agent, r.shown.SessionID = uuid.NewString()[:8], c.call.principal, id.SessionID
		r.always = wire.AlwaysAllowed{ID: control, Site: q.Shown.Site, Page: q.Page, Action: q.Shown.Action, Control: q.Label}
		if err := l.addRequest(r); err != nil {
			return err
		}
	}
	if l.useApproval(r) {
		c.approved = state
		return nil
	}
	c.land(false)
	// Any earlier try of this step was stopped before it sent anything.
	c.awaited, c.activated = r, c.Clicked()
	return errAwaiting(r)
}

func unapproved(code wire.Code, format string, args ...any) *wire.Failure {
	failure := wire.Fail(code, format, args...)
	failure.Unapproved = true
	return failure
}

func errAwaiting(r *request) *wire.Failure {
	return unapproved(wire.AwaitingOwner, "the owner has not yet approved this (request %s), so nothing was sent", r.shown.ID).
		WithRepair("ask the user to answer in bobby's window, or with `bobby approval list`; then make the same call again (in workflow_run, from this step on)")
}

// Awaiting reports whether the command has a request to wait for.
func (c *Command) Awaiting() bool { return c.awaited != nil }

// AwaitAnswer waits for the request that Approve made. After nil, the command looks at its page afresh.
func (c *Command) AwaitAnswer(ctx context.Context) error {
	r := c.awaited
	c.awaited = nil
	select {
	case <-r.over:
	case <-ctx.Done():
	}
	l := c.call.ledger
	l.mu.Lock()
	waiting, answer := r.waiting(), r.answer
	l.mu.Unlock()
	switch {
	case waiting:
		return errAwaiting(r)
	case answer.Decision == wire.Deny:
		l.withdraw(func(other *request) bool { return other == r })
		note := ""
		if answer.Note != "" {
			note = ". The owner says: " + answer.Note
		}
		return unapproved(wire.PolicyDenied, "the owner denied this, so nothing was sent%s", note).
			WithRepair("do not try it another way; tell the user")
	default:
		return nil
	}
}

func (l *Ledger) findRequest(state string) *request {
	l.dropExpired()
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.requests, func(r *request) bool { return r.state == state }); i >= 0 {
		return l.requests[i]
	}
	return nil
}

// addRequest replaces what was asked about the same control of the same tab, whose form has changed since.
func (l *Ledger) addRequest(r *request) error {
	l.withdraw(func(old *request) bool { return old.pageID == r.pageID && old.always.ID == r.always.ID })
	defer l.options.Changed()
	l.mu.Lock()
	defer l.mu.Unlock()
	own := slices.DeleteFunc(slices.Clone(l.requests), func(other *request) bool { return other.shown.Agent != r.shown.Agent || !other.waiting() })
	if len(own) >= mostWaiting {
		return wire.Fail(wire.ResourceExhausted, "%d of this agent's requests wait for the owner, which is the limit", mostWaiting).
			WithRepair("ask the user to answer them in bobby's window")
	}
	// UTC drops the monotonic reading, so that time spent asleep counts.
	r.shown.At = time.Now().UTC()
	r.shown.ExpiresAt = r.shown.At.Add(ApprovalTime)
	r.expiry = time.AfterFunc(ApprovalTime, func() { l.withdraw(func(other *request) bool { return other == r }) })
	l.requests = append(l.requests, r)
	return nil
}

// useApproval reports whether the request was allowed and is still unused. It then no longer is.
func (l *Ledger) useApproval(r *request) (allowed bool) {
	l.withdraw(func(other *request) bool {
		match := other == r && r.answer.Decision == wire.Allow
		allowed = allowed || match
		return match
	})
	return allowed
}

func (l *Ledger) dropExpired() {
	l.withdraw(func(r *request) bool { return time.Now().After(r.shown.ExpiresAt) })
}

// withdraw ends the requests that match, with any approval that they had.
func (l *Ledger) withdraw(match func(*request) bool) {
	l.mu.Lock()
	before := len(l.requests)
	l.requests = slices.DeleteFunc(l.requests, func(r *request) bool {
		if !match(r) {
			return false
		}
		if r.waiting() {
			close(r.over)
		}
		r.withdrawn = true
		r.expiry.Stop()
		return true
	})
	changed := len(l.requests) < before
	l.mu.Unlock()
	if changed {
		l.options.Changed()
	}
}

// WithdrawRequests ends what was asked about a tab, which has closed or is now the owner's.
func (l *Ledger) WithdrawRequests(pageID string) {
	l.withdraw(func(r *request) bool { return r.pageID == pageID })
}

// Approvals returns the requests that wait, oldest first, and the controls that are always allowed.
func (l *Ledger) Approvals() wire.Approvals {
	l.dropExpired()
	all := wire.Approvals{Waiting: []wire.Approval{}, Always: l.always.list()}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.requests {
		if r.waiting() {
			all.Waiting = append(all.Waiting, r.shown)
		}
	}
	return all
}

// withWaiting runs use, under the lock, on the request that waits under an id.
func (l *Ledger) withWaiting(id string, use func(*request) error) error {
	l.dropExpired()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.requests {
		if r.shown.ID == id && r.waiting() {
			return use(r)
		}
	}
	return wire.Fail(wire.NotFound, "no such request waits: it was answered, it expired, or its page changed").
		WithRepair("`bobby approval list` shows those that wait")
}

// Picture is the page of a request that waits.
func (l *Ledger) Picture(id string) (picture wire.ApprovalPicture, err error) {
	err = l.withWaiting(id, func(r *request) error {
		picture = r.picture
		return nil
	})
	return picture, err
}

// Answer gives the owner's answer to a request that waits.
func (l *Ledger) Answer(answer wire.ApprovalAnswer) error {
	defer l.options.Changed()
	// From then on the list speaks for it.
	defer l.withdraw(func(r *request) bool { return r.answer.Decision == wire.Always })
	return l.withWaiting(answer.ID, func(r *request) error {
		if answer.Decision == wire.Always {
			if err := l.always.add(r.always); err != nil {
				return err
			}
		}
		r.answer, r.picture, r.shown.Values = answer, wire.ApprovalPicture{}, nil
		close(r.over)
		return nil
	})
}

// Revoke takes an "always" back.
func (l *Ledger) Revoke(id string) error {
	if !l.always.holds(id) {
		return wire.Fail(wire.NotFound, "no control with that id is always allowed").WithRepair("`bobby approval always` lists them")
	}
	defer l.options.Changed()
	return l.always.remove(func(entry wire.AlwaysAllowed) bool { return entry.ID == id })
}
