package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"bobby/backend/browser"
	"bobby/backend/journal"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// journalAttentionID is the id of the one Attention that a damaged journal raises.
const journalAttentionID = "journal"

// Activity serves wire.OpActivity.
func (o *Owner) Activity(ctx context.Context, query wire.ActivityQuery) (wire.Activity, error) {
	rt := o.rt
	rt.waitUntil(ctx, query.WaitMs, func(revision uint64) bool { return revision != query.Revision })
	activity := wire.Activity{State: wire.StateIdle, Sessions: []wire.LiveSession{}}
	activity.Revision, _ = rt.changes.state()
	activity.Switches, activity.Attention, activity.Events = rt.Switches(), rt.attention(), rt.events.newest(query.After, query.Limit)
	for _, s := range rt.sessions.all() {
		live := s.live()
		if activity.Sessions = append(activity.Sessions, live); live.Running != "" {
			activity.State = wire.StateWorking
		}
	}
	if !activity.Switches.Serve {
		activity.State = wire.StatePaused
	}
	if len(activity.Attention) > 0 {
		activity.State = wire.StateAttention
	}
	return activity, nil
}

func (s *session) live() wire.LiveSession {
	live := wire.LiveSession{ID: s.id, Principal: s.principal, Profile: s.lease.Profile, CreatedAt: s.created.UTC()}
	if p := s.foremostPage(); p != nil {
		live.Site = site.Key(p.URL())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	live.Pages = len(s.pages)
	if len(s.running) > 0 {
		live.Running = s.running[len(s.running)-1].call.Tool.Name
	}
	return live
}

// foremostPage is the page used last, or else the newest, or nil.
func (s *session) foremostPage() *page {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil && len(s.pages) > 0 {
		return s.pages[len(s.pages)-1]
	}
	return s.current
}

func (rt *Runtime) attention() []wire.Attention {
	items := []wire.Attention{}
	if damage, damaged := rt.journal.Damage(); damaged {
		items = append(items, wire.Attention{ID: journalAttentionID, Kind: wire.AttentionJournal, At: damage.At, Message: rt.JournalWarning()})
	}
	for _, entry := range rt.journal.Unsettled() {
		items = append(items, wire.Attention{
			ID: entry.ID, Kind: wire.AttentionUnsettled, At: entry.At, Principal: entry.Principal, SessionID: entry.SessionID, Site: entry.Site,
			Message: fmt.Sprintf("“%s” was clicked, and may have taken effect. Check on the site before it is tried again.", cmp.Or(entry.Label, "Submit")),
		})
	}
	for _, s := range rt.sessions.all() {
		s.mu.Lock()
		if s.challenge != nil {
			items = append(items, *s.challenge)
		}
		s.mu.Unlock()
	}
	return items
}

// askOwner raises the tray's attention for a challenge that needs a person. It
// stands until the owner answers, stopAsking is called or the session ends.
func (c *command) askOwner(message string) {
	s := c.session
	s.setChallenge(&wire.Attention{
		ID: uuid.NewString(), Kind: wire.AttentionChallenge, At: time.Now().UTC(),
		Principal: s.principal, SessionID: s.id, Site: site.Key(c.page.URL()), Message: message,
	})
}

func (s *session) stopAsking() { s.setChallenge(nil) }

func (s *session) setChallenge(challenge *wire.Attention) {
	s.mu.Lock()
	s.challenge = challenge
	s.mu.Unlock()
	s.rt.Touch()
}

// ResolveAttention serves wire.OpResolveAttention. What is already resolved is no error.
func (o *Owner) ResolveAttention(_ context.Context, answer wire.AttentionAnswer) (wire.None, error) {
	rt := o.rt
	defer rt.Touch()
	if answer.ID == journalAttentionID {
		return wire.None{}, rt.journal.AcceptDamage()
	}
	if slices.ContainsFunc(rt.journal.Unsettled(), func(e journal.Entry) bool { return e.ID == answer.ID }) {
		if answer.Verdict == "" {
			return wire.None{}, wire.Invalid("verdict", "is required to settle a submit")
		}
		rt.settle(answer.ID, answer.Verdict)
	}
	for _, item := range rt.attention() {
		if s := rt.sessions.byID(item.SessionID); s != nil && item.ID == answer.ID {
			s.stopAsking()
		}
	}
	return wire.None{}, nil
}

// EndSession serves wire.OpEndSession. A session that has already ended is no error.
func (o *Owner) EndSession(_ context.Context, which wire.SessionID) (wire.None, error) {
	if s := o.rt.sessions.byID(which.SessionID); s != nil {
		s.close("the owner ended it")
	}
	return wire.None{}, nil
}

// LivePicture serves wire.OpLivePicture. It neither waits for the page's turn
// nor counts as use of the session.
func (o *Owner) LivePicture(ctx context.Context, which wire.SessionID) (wire.LivePicture, error) {
	var p *page
	if s := o.rt.sessions.byID(which.SessionID); s != nil {
		p = s.foremostPage()
	}
	if p == nil {
		return wire.LivePicture{}, wire.Fail(wire.NotFound, "the session has no page").WithRepair("wait for its agent to open one")
	}
	ctx, cancel := context.WithTimeout(ctx, asideTime)
	defer cancel()
	picture, err := p.Screenshot(ctx, browser.Shot{})
	return wire.LivePicture{PNG: picture.PNG, Width: picture.Width, Height: picture.Height}, err
}
