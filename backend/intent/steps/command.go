// Package steps holds what all the steps of a page command share: where it runs,
// and what it reports. Each folder below is one step.
package steps

import (
	"context"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// DefaultWaitTimeout is how long a page has to reach a state, unless the caller says.
const DefaultWaitTimeout = 10 * time.Second

// ReactionLimit is how long a widget may take to show what it was given.
const ReactionLimit = 1500 * time.Millisecond

// Command is one run of an intent or primitive, and gathers its report.
type Command struct {
	Env
	Input  any
	Began  time.Time
	Report Report
	// Swallowed means that the page never had this command's latest click.
	Swallowed bool
	// Supervision is of the step that is under way, where there is an Approver.
	Supervision *Supervision
	// SpiedDocument is the count of documents when a fill last began to spy on timers.
	SpiedDocument uint64
}

// Add puts evidence into the report.
func (c *Command) Add(evidence ...wire.Evidence) {
	c.Report.Evidence = append(c.Report.Evidence, evidence...)
}

// ReportEffects adds the dialogs, popups and downloads that the page raised.
func (c *Command) ReportEffects(ctx context.Context, page *browser.Page) {
	effects := page.TakeEffects(ctx)
	for _, dialog := range effects.Dialogs {
		dialog.Message, _ = c.Excerpt(dialog.Message, MaxMessageChars)
		c.Add(dialog)
	}
	for _, download := range effects.Downloads {
		c.Add(download.Report(c.Host.MayDownload()))
	}
	for _, popup := range effects.Popups {
		c.Add(wire.Popup{PageID: popup.ID(), URL: popup.URL()})
		c.ReportEffects(ctx, popup)
	}
}

// MaxMessageChars bounds a message that is quoted from the page.
const MaxMessageChars = 1024

// Excerpt is the start of page text. Secrets go first, so that a cut can't split one.
func (c *Command) Excerpt(text string, chars int) (excerpt string, cut bool) {
	text = c.Host.Scrub(text)
	for offset := range text {
		if chars--; chars < 0 {
			return text[:offset], true
		}
	}
	return text, false
}

// ValueOr is an optional field's value, or its default.
func ValueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// Milliseconds is an optional timeoutMs, or its default.
func Milliseconds(ms *int, fallback time.Duration) time.Duration {
	return time.Duration(ValueOr(ms, int(fallback.Milliseconds()))) * time.Millisecond
}
