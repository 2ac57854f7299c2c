package desktop

import (
	"context"
	"fmt"
	"net/url"

	"bobby/backend/client"
	"bobby/backend/wire"
)

// Notification tells the owner that something waits for them. The system may keep
// it or show it on a locked screen, so it holds no value and no words of a page or an agent.
type Notification struct{ ID, Title, Body string }

var notificationTitles = map[wire.AttentionKind]string{
	wire.AttentionApproval:  "%s needs your approval",
	wire.AttentionHelp:      "%s asks for your help",
	wire.AttentionChallenge: "%s met a check that wants a person",
	wire.AttentionUnsettled: "Did %s’s submit go through?",
}

// notify announces the items that are new since those that were known, and returns the ids of all.
func (b *Backend) notify(items []wire.Attention, known map[string]bool) map[string]bool {
	now := map[string]bool{}
	for _, item := range items {
		now[item.ID] = true
		title, announced := notificationTitles[item.Kind]
		// Old questions are not announced again at every start.
		if !announced || known[item.ID] || known == nil && item.Kind == wire.AttentionUnsettled {
			continue
		}
		body := "Open bobby to answer."
		if site, err := url.Parse(item.Site); err == nil && site.Host != "" {
			body = "On " + site.Host + ". " + body
		}
		b.window.Notify(Notification{ID: item.ID, Title: fmt.Sprintf(title, item.Principal), Body: body})
	}
	return now
}

// stayPresent lets the runtime know that the owner has a window, until ctx or the runtime ends.
func (b *Backend) stayPresent(ctx context.Context) {
	for ctx.Err() == nil {
		_, _ = client.Do(ctx, b.runtime, wire.OpWindowOpen, wire.None{}) // follow reports a runtime that fails
		pause(ctx, settlePause)
	}
}
