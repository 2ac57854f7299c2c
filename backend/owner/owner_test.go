package owner

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/config"
	"bobby/backend/runtime"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ownerOf(t *testing.T, home config.Home) *Owner {
	t.Helper()
	must(t, home.Ensure())
	file, err := config.Open(home.ConfigFile())
	must(t, err)
	rt, err := runtime.Open(runtime.Options{Home: home, Config: file, NoVisionProxy: true})
	must(t, err)
	t.Cleanup(func() { must(t, rt.Close(context.Background())) })
	return New(rt)
}

func wantState(t *testing.T, o *Owner, state wire.State) wire.Activity {
	t.Helper()
	activity, err := o.Activity(t.Context(), wire.ActivityQuery{})
	if err != nil || activity.State != state {
		t.Fatalf("want %s, got %+v, %v", state, activity, err)
	}
	return activity
}

func TestTheOwnerSettlesASubmitAndItsAgentIsTold(t *testing.T) {
	o := ownerOf(t, config.Home(t.TempDir()))
	order := submits.Activation{Control: submits.Control{URL: "https://shop.example/"}, Boundary: true}
	command := func() *submits.Command {
		return o.rt.Submits().NewCall("local").NewCommand(func() submits.Identity { return submits.Identity{} })
	}
	first := command()
	must(t, first.Claim(order, false))
	must(t, first.Click(new(submits.Page), "https://shop.example", "", "Order"))
	first.End(wire.Outcome{Status: wire.StatusNeedsReconciliation})

	answer := wire.AttentionAnswer{ID: wantState(t, o, wire.StateAttention).Attention[0].ID}
	if _, err := o.ResolveAttention(t.Context(), answer); !wire.HasCode(err, wire.InvalidRequest) {
		t.Errorf("settling with no verdict: %v", err)
	}
	answer.Verdict = wire.TookEffect
	_, err := o.ResolveAttention(t.Context(), answer)
	must(t, err)
	wantState(t, o, wire.StateIdle)
	if err := command().Claim(order, false); err == nil || !strings.Contains(err.Error(), "took effect") {
		t.Errorf("the retry is told %v", err)
	}
}

func TestTheOwnerAcceptsADamagedJournal(t *testing.T) {
	home := config.Home(t.TempDir())
	must(t, ownerOf(t, home).rt.Close(t.Context()))
	must(t, os.Truncate(filepath.Join(home.JournalDir(), "journal.log"), 0))
	o := ownerOf(t, home)
	_, err := o.ResolveAttention(t.Context(), wire.AttentionAnswer{ID: wantState(t, o, wire.StateAttention).Attention[0].ID})
	must(t, err)
	wantState(t, o, wire.StateIdle)
}
