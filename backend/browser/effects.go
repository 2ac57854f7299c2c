package browser

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const (
	maxPopups    = 32
	maxDownloads = 32
	// How long a command waits for a popup's address.
	popupLimit = 5 * time.Second
)

// Effects are what a page did beside changing, since they were last taken.
type Effects struct {
	Dialogs   []wire.Dialog
	Popups    []*Page
	Downloads []Download
	// Blocked is why the owner's policy stopped a navigation of the main frame.
	Blocked error
}

func (p *Page) adoptPopup(page driver.Page) {
	options := p.options
	options.opener = p
	popup := NewPage(page, options)
	go popup.ApplyViewport(context.Background()) //nolint:errcheck // a popup may close at once
	if p.options.OnPopup != nil {
		p.options.OnPopup(popup)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.effects.Popups = appendBounded(p.effects.Popups, popup, maxPopups)
	p.wake()
}

// Effects returns the effects so far and leaves them to be taken.
func (p *Page) Effects() Effects {
	p.mu.Lock()
	defer p.mu.Unlock()
	e := p.effects
	return Effects{slices.Clone(e.Dialogs), slices.Clone(e.Popups), slices.Clone(e.Downloads), e.Blocked}
}

// ForgetBlocked drops a refusal that the page brought on itself between commands.
func (p *Page) ForgetBlocked() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.effects.Blocked = nil
}

// TakeEffects returns each effect once, after giving popups time to load.
// An open dialog and an unfinished download are returned again.
func (p *Page) TakeEffects(ctx context.Context) Effects {
	downloads := p.TakeDownloads()
	p.mu.Lock()
	taken := p.effects
	taken.Downloads, p.effects = downloads, Effects{Downloads: taken.Downloads}
	if p.dialog.failure() != nil {
		taken.Dialogs = append(taken.Dialogs, *p.dialog.open)
	}
	p.mu.Unlock()
	for _, popup := range taken.Popups {
		popup.awaitFirstDocument(ctx)
	}
	return taken
}

// awaitFirstDocument waits for a popup's address; one that stays blank is reported blank.
func (p *Page) awaitFirstDocument(ctx context.Context) {
	arrived := func() bool {
		return p.state.URL != driver.BlankURL || p.effects.Blocked != nil || len(p.effects.Downloads) > 0
	}
	if begun, _ := p.awaitLocked(ctx, time.Second, func() bool { return arrived() || p.state.Navigating }); begun {
		_, _ = p.awaitLocked(ctx, popupLimit, arrived)
	}
}

// AwaitEffect waits, up to the limit, for a new document, a tab, a download or a
// refusal since before. A navigation under way is seen to its end.
func (p *Page) AwaitEffect(ctx context.Context, before State, limit time.Duration) error {
	happened := func() bool {
		e := p.effects
		return p.state.Documents != before.Documents || len(e.Popups) > 0 || len(e.Downloads) > 0 || e.Blocked != nil
	}
	begun, err := p.awaitLocked(ctx, limit, func() bool { return happened() || p.state.Navigating })
	if err != nil || !begun {
		return err
	}
	if _, err = p.awaitLocked(ctx, answerLimit, func() bool { return happened() || !p.state.Navigating }); err != nil {
		return err
	}
	// A navigation that turns into a download is given up just before the download begins.
	_, err = p.awaitLocked(ctx, time.Second, happened)
	return err
}
