package owner

import (
	"context"
	"strings"
	"testing"
	"time"

	"bobby/backend/config"
	"bobby/backend/journal"
	"bobby/backend/wire"
)

func TestAnUnconfirmedSubmitWaitsForItsAnswerHoweverLong(t *testing.T) {
	home := config.Home(t.TempDir())
	must(t, home.Ensure())
	earlier, err := journal.Open(home.JournalDir())
	must(t, err)
	must(t, earlier.Commit(journal.Entry{
		ID: "old", At: time.Now().Add(-2 * journal.Retention), Boundary: true, InDoubt: true, Status: wire.StatusNeedsReconciliation,
		Site: "https://shop.example", Page: "pay.shop.example/order/{id}", Label: "Order", Cause: "the server answered 502",
	}))
	must(t, earlier.Close())

	o := ownerOf(t, home)
	must(t, o.rt.Submits().Tidy())
	item := wantState(t, o, wire.StateAttention).Attention[0]
	if item.Page != "pay.shop.example/order/{id}" || !strings.Contains(item.Message, "502") || !strings.Contains(item.Message, "no longer holds back") {
		t.Errorf("the owner is shown %+v", item)
	}
	_, err = o.ResolveAttention(context.Background(), wire.AttentionAnswer{ID: item.ID, Verdict: wire.TookEffect})
	must(t, err)
	wantState(t, o, wire.StateIdle)
}
