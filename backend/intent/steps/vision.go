package steps

import (
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/wire"
)

// Vision is the last resort of a session that opted in. It passes the gates
// anew for every request, and keeps the command's values out of what it sends.
type Vision interface {
	vision.Backend
	// Admit returns the first closed gate.
	Admit() error
	// Prefill reports whether a stuck form asks about all of its fields at once.
	Prefill() bool
	// Order puts first the near miss that memory vouches for.
	Order(nearMisses []resolve.Match) []resolve.Match
	// PriorChallenge is the kind last noted on the page's site, if any.
	PriorChallenge() wire.ChallengeType
	NoteChallenge(kind wire.ChallengeType)
	// NeedOwner says whether a challenge on the page waits for a person.
	NeedOwner(needed bool)
}

// AdmitVision returns the first closed gate, before the page is so much as looked at.
func (c *Command) AdmitVision() error {
	if c.Vision == nil {
		return vision.ErrNotOptedIn
	}
	return c.Vision.Admit()
}
