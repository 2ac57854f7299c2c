package session

import (
	"context"
	"time"

	"bobby/backend/wire"
)

// AwaitHelp asks for the owner, unless it has already, and waits for at most limit. It returns nil once they have handed the session back.
func (s *Session) AwaitHelp(ctx context.Context, request wire.Attention, limit time.Duration) error {
	p := &s.takeOver
	request.ID, request.Kind, request.At, request.Principal, request.SessionID = "help-"+s.ID, wire.AttentionHelp, time.Now().UTC(), s.Principal, s.ID
	p.mu.Lock()
	first := p.asked == nil && p.taken.IsZero() && p.news == noNews
	if first {
		p.asked = &request
	}
	p.mu.Unlock()
	s.rt.Touch()

	// With nobody to see the request, the agent should say so at once.
	if !first || s.rt.windows.Load() > 0 {
		s.rt.WaitUntil(ctx, int(limit.Milliseconds()), func(uint64) bool {
			p.mu.Lock()
			defer p.mu.Unlock()
			return p.asked == nil && p.taken.IsZero() || s.Life.Err() != nil
		})
	}
	return s.helpStatus(ctx)
}

func (s *Session) helpStatus(ctx context.Context) error {
	p := &s.takeOver
	p.mu.Lock()
	news, asked, taken := p.news, p.asked != nil, !p.taken.IsZero()
	if ctx.Err() == nil {
		p.news = noNews
	}
	p.mu.Unlock()
	switch {
	case s.Life.Err() != nil:
		return s.Explain(ctx, wire.FailureOf(s.Life.Err()))
	case (asked || taken) && s.rt.windows.Load() == 0:
		return wire.Fail(wire.AwaitingOwner, "bobby's window is not open, so the owner cannot see the page").
			WithRepair("ask the user to open the bobby app, or run `bobby` on their desktop, and press Take over under Activity; then call owner_help again")
	case taken:
		return errTaken
	case asked:
		return wire.Fail(wire.AwaitingOwner, "the owner has been asked, and has not taken over yet").
			WithRepair("ask the user to press Take over in bobby's window; then call owner_help again")
	case news == declined:
		return wire.Fail(wire.PolicyDenied, "the owner declined to help").WithRepair("tell the user what stopped you")
	default:
		return nil
	}
}

// HelpRequests returns the sessions that ask for the owner, or that the owner has.
func (rt *Manager) HelpRequests() (items []wire.Attention) {
	for _, s := range rt.sessions.all() {
		p := &s.takeOver
		p.mu.Lock()
		item := wire.Attention{ID: "help-" + s.ID, At: p.taken.UTC(), Principal: s.Principal, SessionID: s.ID}
		if p.asked != nil {
			item = *p.asked
		}
		if !p.taken.IsZero() {
			item.Kind = wire.AttentionTakenOver
		}
		if item.Kind != "" {
			items = append(items, item)
		}
		p.mu.Unlock()
	}
	return items
}

// WindowIsOpen counts a window as open until ctx ends, the time is up or the runtime stops.
func (rt *Manager) WindowIsOpen(ctx context.Context, waitMs int) {
	rt.windows.Add(1)
	defer rt.windows.Add(-1)
	rt.WaitUntil(ctx, waitMs, func(uint64) bool { return false })
}
