package submits

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"

	"bobby/backend/wire"
)

var order = Activation{
	Control: Control{URL: "https://shop.example/cart", Target: wire.Target{Role: "button", AccessibleName: "Order"}},
	Values:  []string{"Ada"}, Boundary: true,
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t *testing.T, dir string) *Ledger {
	t.Helper()
	l, err := Open(Options{Dir: dir, Changed: func() {}, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(func() { _ = l.Close() }) // one test closes the journal under it
	return l
}

// afterCrash is the ledger that a restart would find.
func afterCrash(t *testing.T, l *Ledger) *Ledger {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "journal")
	must(t, os.CopyFS(dir, os.DirFS(l.options.Dir)))
	return openAt(t, dir)
}

// newCommand is a call of its own, on a page of its own.
func newCommand(l *Ledger) *Command {
	id := Identity{PageID: uuid.NewString()}
	return l.NewCall("local").NewCommand(func() Identity { return id })
}

func click(t *testing.T, l *Ledger, a Activation) *Command {
	t.Helper()
	c := newCommand(l)
	must(t, c.Claim(a, false))
	must(t, c.Click(new(Page), "https://shop.example", "", "Order"))
	return c
}

func (c *Command) finish(status wire.Status) *Command {
	c.Judge(new(Page), status, nil)
	c.End(wire.Outcome{Status: status})
	return c
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if !wire.HasCode(err, wire.ReconciliationRequired) || !strings.Contains(err.Error(), words) {
		t.Fatalf("want a refusal that says %q, got %v", words, err)
	}
}

func TestOfManyClaimsAtOnceOneWins(t *testing.T) {
	l := openAt(t, t.TempDir())
	var won atomic.Int32
	var all sync.WaitGroup
	for range 32 {
		all.Go(func() {
			if newCommand(l).Claim(order, false) == nil {
				won.Add(1)
			}
		})
	}
	if all.Wait(); won.Load() != 1 {
		t.Errorf("%d claims won", won.Load())
	}
}

func TestASubmitInFlightHoldsItsValuesOnly(t *testing.T) {
	l := openAt(t, t.TempDir())
	first, overlapping := click(t, l, order), newCommand(l)
	wantRefusal(t, newCommand(l).Claim(order, false), "same values")
	other := order
	other.Values = []string{"Grace"}
	click(t, l, other)
	must(t, l.NewCall("another agent").NewCommand(first.identity).Claim(order, false))

	first.finish(wire.StatusCompleted)
	wantRefusal(t, overlapping.Claim(order, false), "it completed")
	click(t, l, order).finish(wire.StatusFailed)
	click(t, l, order)
}

func TestTheOwnersYesBlocksUntilTheAgentHasHeardIt(t *testing.T) {
	l := openAt(t, t.TempDir())
	l.SettleAsOwner(click(t, l, order).finish(wire.StatusNeedsReconciliation).entry.ID, wire.TookEffect)
	if unsettled := l.Unsettled(); len(unsettled) != 0 {
		t.Fatalf("the owner is still asked about %+v", unsettled)
	}
	gone := newCommand(l)
	wantRefusal(t, gone.Claim(order, false), "took effect")
	wantRefusal(t, newCommand(afterCrash(t, l)).Claim(order, false), "took effect")
	gone.call.Replied(false, nil)

	retry, receipt := newCommand(l), new(Receipt)
	wantRefusal(t, retry.Claim(order, false), "took effect")
	retry.call.Replied(true, receipt)
	receipt.Sign()
	must(t, newCommand(afterCrash(t, l)).Claim(order, false))
}

func TestTheOwnersNoLiftsTheBlock(t *testing.T) {
	l := openAt(t, t.TempDir())
	l.SettleAsOwner(click(t, l, order).finish(wire.StatusNeedsReconciliation).entry.ID, wire.NoEffect)
	click(t, l, order)
}

func TestAVerdictGivenMeanwhileStands(t *testing.T) {
	l := openAt(t, t.TempDir())
	c := click(t, l, order)
	c.Judge(new(Page), wire.StatusNeedsReconciliation, nil)
	l.SettleAsOwner(c.entry.ID, wire.TookEffect)
	c.End(wire.Outcome{Status: wire.StatusNeedsReconciliation})
	entry, failure := l.NewCall("local").Settle(c.entry.ID, wire.NoEffect)
	if entry.Verdict != wire.TookEffect || failure == nil {
		t.Errorf("the verdict is %q, and the agent is told %v", entry.Verdict, failure)
	}
}

func TestASwallowedClickAsksTheBlockAgain(t *testing.T) {
	l := openAt(t, t.TempDir())
	swallowed, other, again := click(t, l, order), order, order
	other.Values, again.Again = []string{"Grace"}, true
	if err := swallowed.Claim(order, false); wire.FailureOf(err).Status() != wire.StatusNeedsReconciliation {
		t.Errorf("a second click that the page may have had: %v", err)
	}
	must(t, swallowed.Claim(again, false))
	must(t, swallowed.Click(new(Page), "", "", ""))
	click(t, l, other).finish(wire.StatusNeedsReconciliation)
	wantRefusal(t, swallowed.Claim(again, false), "may have taken effect")
	if swallowed.finish(wire.StatusFailed); len(afterCrash(t, l).Unsettled()) != 1 {
		t.Error("the click that was never sent is in doubt")
	}
}

func TestACompletedSubmitIsInDoubtAfterACrashUntilItsReplyHasLeft(t *testing.T) {
	l, receipt := openAt(t, t.TempDir()), new(Receipt)
	c := click(t, l, order).finish(wire.StatusCompleted)
	wantRefusal(t, newCommand(afterCrash(t, l)).Claim(order, false), "may have taken effect")
	c.call.Replied(true, receipt)
	receipt.Sign()
	click(t, afterCrash(t, l), order)
}

func TestWhatCannotBeWrittenIsNotClicked(t *testing.T) {
	l := openAt(t, t.TempDir())
	c := newCommand(l)
	must(t, c.Claim(order, false))
	must(t, l.journal.Close())
	if err := c.Click(new(Page), "", "", ""); !wire.HasCode(err, wire.ResourceExhausted) || c.Clicked() {
		t.Errorf("Click = %v", err)
	}
	must(t, newCommand(l).Claim(order, false))
}
