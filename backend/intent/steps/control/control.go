// Package control looks once for the control that a caller means, and says why
// there is none, or why it cannot take input.
package control

import (
	"context"
	"errors"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/resolve"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// At is how the ledger of submits knows a target on the page.
func At(page *browser.Page, target wire.Target) submits.Control {
	// A twin that comes or goes must not make the first of them another control.
	if steps.ValueOr(target.Ordinal, 0) == 0 {
		target.Ordinal = nil
	}
	return submits.Control{URL: page.URL(), Target: target}
}

// Control is the result of a seek, whether or not it found anything.
type Control struct {
	resolve.Match
	Element browser.Element
	Path    wire.ResolutionPath
	Asked   resolve.Query
	Ranking resolve.Ranking
	URL     string // of the page when it was sought
	// collected holds the elements of the ranking, and refs the short names of its near misses.
	collected browser.Found
	Refs      []string
}

// Found reports whether the seek chose a control.
func (k Control) Found() bool { return k.Element.Frame != nil }

type notYetError struct{ error }

func (n notYetError) Unwrap() error { return n.error }

// NotYet marks a failure that may pass if the page is given time.
func NotYet(err error) error { return notYetError{err} }

// IsNotYet reports whether notYet marked the error.
func IsNotYet(err error) bool { return errors.As(err, new(notYetError)) }

// Readiness prepares a control for input and changes nothing that counts. A
// notYet, an *Obstacle or ErrStale makes find try again.
type Readiness func(Control) error

// AlwaysReady is the Readiness of a control that only has to be there.
func AlwaysReady(Control) error { return nil }

// Prepare makes a resolved control ready, or says why there is none.
func (k Control) Prepare(ready Readiness) error {
	if !k.Found() {
		return NotYet(k.refusal())
	}
	err := ready(k)
	if obstacle, ok := errors.AsType[*browser.Obstacle](err); ok {
		return NotYet(k.BlockedBy(obstacle))
	}
	return err
}

// Resolve looks once.
func Resolve(ctx context.Context, c *steps.Command, query resolve.Query) (Control, error) {
	k := Control{Asked: query, Path: wire.PathDeterministic, URL: c.Page.URL()}
	found, err := c.Page.Collect(ctx, query)
	if err != nil {
		return k, err
	}
	k.Ranking, k.collected = resolve.Rank(query, found.Candidates), found
	// Memory settles only what the words alone leave open, so it never overrules the page.
	if verdict := k.Ranking.Verdict; c.Remembered != nil && query.Hints.Empty() && (verdict == resolve.NotFound || verdict == resolve.Ambiguous) {
		if recalled, ok := c.Remembered(k.URL, query, found.Candidates); ok {
			k.Ranking = recalled
		}
	}
	if k.Ranking.Verdict == resolve.Chosen {
		k.Match = k.Ranking.Matches[0]
		k.Element = found.Element(k.Candidate)
	}
	return k, nil
}

// IsSame reports whether two elements are one.
func IsSame(a, b browser.Element) bool { return a.Frame.ID == b.Frame.ID && a.Ref == b.Ref }
