package session

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"bobby/backend/browser"
	"bobby/backend/runtime/limit"
	"bobby/backend/wire"
)

// takeOver is who has a session: its agent or, for a while, the owner.
type takeOver struct {
	mu sync.Mutex
	// asked is the agent's call for help, until the owner answers it.
	asked *wire.Attention
	// taken is when the owner took the session, or zero. Input waits for ready,
	// which means that the agent's last command has ended.
	taken time.Time
	ready bool
	// start is the page that the owner took, and known all that the session had then.
	start *Page
	known []*Page
	// news is what the next owner_help is told, unless another call comes first.
	news takeOverNews
	// working are the commands that drive a page, each with the way to stop it.
	working map[*wire.Call]context.CancelCauseFunc
}

type takeOverNews int

const (
	noNews takeOverNews = iota
	handedBack
	declined
)

var errTaken = wire.Fail(wire.AwaitingOwner, "the owner has taken this session over, and has not handed it back yet").
	WithRepair("call owner_help to wait for it")

func (p *takeOver) isTaken() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !p.taken.IsZero()
}

// CheckNotTaken fails while the owner has the session.
func (s *Session) CheckNotTaken() error {
	if s.takeOver.isTaken() {
		return errTaken
	}
	return nil
}

// WhileAgentHasIt ends a command's work when the owner takes over. A submit
// is left to reach its verdict, and a click that is yet to come is refused.
func (s *Session) WhileAgentHasIt(ctx context.Context, call *wire.Call) (context.Context, func()) {
	p := &s.takeOver
	ctx, stop := context.WithCancelCause(ctx)
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.taken.IsZero() {
		stop(errTaken)
	}
	if p.working == nil {
		p.working = map[*wire.Call]context.CancelCauseFunc{}
	}
	p.working[call], p.news = stop, noNews
	return ctx, func() {
		stop(nil)
		p.mu.Lock()
		delete(p.working, call)
		p.mu.Unlock()
		s.rt.Touch()
	}
}

// Explain says why a command was cut off, if the owner or the end of its session did that.
func (s *Session) Explain(ctx context.Context, failure *wire.Failure) *wire.Failure {
	var cause *wire.Failure
	switch {
	case failure == nil:
		return nil
	case errors.Is(context.Cause(s.Life), errStopped):
		cause = errStopped
	case errors.Is(context.Cause(ctx), errTaken):
		cause = wire.Fail(wire.AwaitingOwner, "the owner took this session over during the call, which may be half done").WithRepair("%s", errTaken.Repair)
	default:
		return s.explainEnd(failure)
	}
	if failure.Unsettled {
		return cause.AsUnsettled().WithRepair("do not submit again, and do not start again; tell the user that the submit may have gone through")
	}
	return cause
}

func errSessionEnded() error { return wire.Fail(wire.NotFound, "the session has ended") }

// TakeOver gives the owner a session, once its agent's commands have ended.
func (rt *Manager) TakeOver(ctx context.Context, sessionID string) error {
	s := rt.sessions.byID(sessionID)
	if s == nil || s.ForemostPage() == nil {
		return wire.Fail(wire.NotFound, "the session has ended, or has no page")
	}
	if !s.takes(tookSecret) {
		return wire.Fail(wire.PolicyDenied, "the agent has run a script of its own in this session, which could record what you type").
			WithRepair("end the session, and have the agent start another")
	}
	p, start := &s.takeOver, s.ForemostPage()
	p.mu.Lock()
	if p.taken.IsZero() {
		p.taken, p.start, p.known, p.news = time.Now(), start, s.AllPages(), noNews
	}
	for call, stop := range p.working {
		if call.Class() != wire.Boundary {
			stop(errTaken)
		}
	}
	p.mu.Unlock()
	for _, each := range s.AllPages() {
		rt.Submits().WithdrawRequests(each.ID())
	}
	rt.Touch()
	ready := false
	rt.WaitUntil(ctx, int(limit.MaxTime.Milliseconds()), func(uint64) bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		ready = len(p.working) == 0 && !p.taken.IsZero()
		return ready || p.taken.IsZero()
	})
	if !ready {
		return wire.Fail(wire.DeadlineExceeded, "the agent's last command had not ended").WithRepair("take over again")
	}
	for _, each := range s.AllPages() {
		each.Submits.Disturb()
		each.PrepareForOwner(ctx)
	}
	rt.LogError("bring a page to the front", start.Activate(ctx))
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ready = !p.taken.IsZero()
	return nil
}

// OwnersPage is the page that the owner has in a session: the newest tab that they opened, or else the one they took.
func (rt *Manager) OwnersPage(sessionID string) (*browser.Page, error) {
	s := rt.sessions.byID(sessionID)
	if s == nil {
		return nil, errSessionEnded()
	}
	front := s.ownersPage()
	if front == nil {
		return nil, wire.Fail(wire.NotFound, "you do not have a page of this session").WithRepair("take it over first")
	}
	return front.Page, nil
}

func (s *Session) ownersPage() *Page {
	pages, p := s.AllPages(), &s.takeOver
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ready || len(pages) == 0 {
		return nil
	}
	if newest := pages[len(pages)-1]; !slices.Contains(p.known, newest) || !slices.Contains(pages, p.start) {
		return newest
	}
	return p.start
}

// ConcealOwnersText keeps what the owner typed out of a session's replies and, if it is a secret, out of every session's.
func (rt *Manager) ConcealOwnersText(sessionID, text string, secret bool) {
	if s := rt.sessions.byID(sessionID); s != nil {
		s.Conceal(text)
	}
	if secret {
		rt.Secrets.AddSecret(text)
	}
}

// HandBack returns a session to its agent, with no trace of what the owner did. If
// the owner never took it, the agent's request is declined.
func (rt *Manager) HandBack(ctx context.Context, sessionID string) {
	s := rt.sessions.byID(sessionID)
	if s == nil {
		return
	}
	if last := s.ownersPage(); last != nil {
		for _, each := range s.AllPages() {
			each.ForgetOwner(ctx)
			each.MarkUnseen()
		}
		s.StopAsking()
		s.mu.Lock()
		s.current, s.lastUsed = last, time.Now()
		s.mu.Unlock()
	}
	p := &s.takeOver
	p.mu.Lock()
	switch {
	case !p.taken.IsZero():
		p.news = handedBack
	case p.asked != nil:
		p.news = declined
	}
	p.asked, p.taken, p.ready, p.start, p.known = nil, time.Time{}, false, nil, nil
	p.mu.Unlock()
	rt.Touch()
}
