package submits

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"bobby/backend/wire"
)

func ledgerAt(t *testing.T, dir string) *Ledger {
	t.Helper()
	l, err := Open(Options{Dir: dir, Changed: func() {}, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func payment(amount string) Question {
	return Question{
		Shown: wire.Approval{Site: "https://bank.example", Action: "Click", Control: "Pay"}, Page: "bank.example/pay", Label: "Pay",
		Control: Control{URL: "https://bank.example/pay", Target: wire.Target{AccessibleName: "Pay"}}, State: []string{amount},
		Picture: func() wire.ApprovalPicture { return wire.ApprovalPicture{} },
	}
}

func commandOn(l *Ledger, pageID string) *Command {
	return l.NewCall("local").NewCommand(func() Identity { return Identity{PageID: pageID} })
}

// askAndAnswer has a payment of 5 asked about on the tab "tab".
func askAndAnswer(t *testing.T, l *Ledger, decision wire.Decision) {
	t.Helper()
	wantAsked(t, l, "tab", payment("5"))
	if err := l.Answer(wire.ApprovalAnswer{ID: l.Approvals().Waiting[0].ID, Decision: decision}); err != nil {
		t.Fatal(err)
	}
}

func wantAsked(t *testing.T, l *Ledger, pageID string, q Question) {
	t.Helper()
	if err := commandOn(l, pageID).Approve(q, false); !wire.HasCode(err, wire.AwaitingOwner) {
		t.Fatalf("want awaitingOwner, got %v", err)
	}
}

func TestAnApprovalAndARequestEndAfterTenMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := ledgerAt(t, t.TempDir())
		askAndAnswer(t, l, wire.Allow)
		time.Sleep(ApprovalTime + time.Second)
		wantAsked(t, l, "tab", payment("5"))
		id := l.Approvals().Waiting[0].ID
		time.Sleep(ApprovalTime + time.Second)
		if err := l.Answer(wire.ApprovalAnswer{ID: id, Decision: wire.Allow}); !wire.HasCode(err, wire.NotFound) {
			t.Errorf("allowing an expired request: %v", err)
		}
	})
}

func TestAnApprovalServesNoOtherTabOrAddressAndNoSecondCall(t *testing.T) {
	l := ledgerAt(t, t.TempDir())
	askAndAnswer(t, l, wire.Allow)
	wantAsked(t, l, "other tab", payment("5"))
	first := commandOn(l, "tab")
	if err := first.Approve(payment("5"), false); err != nil {
		t.Fatal(err)
	}
	if err := first.Approve(payment("5"), true); err != nil {
		t.Errorf("a click that the page never had is asked about again: %v", err)
	}
	l.WithdrawRequests("other tab")
	askAndAnswer(t, l, wire.Allow)
	moved := payment("5")
	moved.URL += "?to=eve"
	wantAsked(t, l, "tab", moved)
}

func TestADenialWaitsForTheNextCallAndIsToldOnce(t *testing.T) {
	l := ledgerAt(t, t.TempDir())
	askAndAnswer(t, l, wire.Deny)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, want := range []wire.Code{wire.PolicyDenied, wire.AwaitingOwner} {
		c := commandOn(l, "tab")
		if _ = c.Approve(payment("5"), false); !wire.HasCode(c.AwaitAnswer(ended), want) {
			t.Fatalf("the call was not told %s", want)
		}
	}
}

func TestOnlyAlwaysOutlastsARestartAndOnlyWhileItsFileIsWhole(t *testing.T) {
	dir := t.TempDir()
	askAndAnswer(t, ledgerAt(t, dir), wire.Allow)
	askAndAnswer(t, ledgerAt(t, dir), wire.Always)
	l := ledgerAt(t, dir)
	if err := commandOn(l, "tab").Approve(payment("6"), false); err != nil {
		t.Fatal(err)
	}
	if err := l.Forget(func(site string) bool { return site == "https://bank.example" }); err != nil {
		t.Fatal(err)
	}
	askAndAnswer(t, ledgerAt(t, dir), wire.Always)
	if err := os.Truncate(filepath.Join(dir, alwaysName), 40); err != nil {
		t.Fatal(err)
	}
	wantAsked(t, ledgerAt(t, dir), "tab", payment("5"))
}

func TestAnAgentCannotFloodTheOwner(t *testing.T) {
	l := ledgerAt(t, t.TempDir())
	for tab := range mostWaiting {
		wantAsked(t, l, fmt.Sprint(tab), payment("5"))
	}
	if err := commandOn(l, "one more").Approve(payment("5"), false); !wire.HasCode(err, wire.ResourceExhausted) {
		t.Errorf("one request too many: %v", err)
	}
}
