package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"bobby/backend/wire"
)

// The rows come in the order of the query, which memory does not tell apart.
const berthsPage = `<!doctype html><title>Berths</title>
<label>Xylo <input></label> <label>Title <input></label>
<table id="berths"></table><p id="done"></p>
<script>
for (const boat of location.search.slice(1).split(",")) {
  berths.insertRow().innerHTML = "<td>" + boat + "<td><button onclick=\"done.textContent = 'Released " + boat + "'\">Release</button>";
}
</script>`

func TestAVerifiedPurposeFindsItsControlAgainAndNeverAnotherRow(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, berthsPage) }))
	t.Cleanup(server.Close)
	h := newHome(t)
	v := h.stdio().visit(server.URL + "/?Petrel,Skua,Tern")
	fill := func(purpose string, hints obj) result {
		return v.call("intent_fill", v.on(obj{"purpose": purpose, "hints": hints, "timeoutMs": 0, "value": obj{"kind": "setText", "value": "47"}}))
	}
	release := func(boat string, hints obj) result {
		released := obj{"kind": "text", "target": obj{"css": "#done"}, "matcher": obj{"kind": "exact", "value": "Released " + boat}}
		return v.call("intent_follow", v.on(obj{"purpose": "let my usual mooring go", "hints": hints, "timeoutMs": 0, "expectedDestination": obj{"condition": released}}))
	}
	expect := func(what string, got result, status wire.Status) {
		t.Helper()
		if got.Status != status || status == wire.StatusFailed && !strings.HasPrefix(string(got.Error.Code), "target") {
			t.Fatalf("%s: got %s, %v", what, got.Status, got.Error)
		}
	}

	expect("an unknown purpose", fill("enter the quarantine stamp", obj{}), wire.StatusFailed)
	expect("with hints", fill("enter the quarantine stamp", obj{"accessibleName": "Xylo"}), wire.StatusCompleted)
	expect("a row by its ordinal", release("Skua", obj{"role": "button", "accessibleName": "Release", "ordinal": 1}), wire.StatusCompleted)

	v = v.visit(server.URL + "/?Skua,Tern,Petrel")
	expect("the purpose alone", fill("the quarantine stamp", obj{}), wire.StatusCompleted)
	if answer := v.ask("quarantine stamp"); !*answer.Hit || answer.Target.AccessibleName != "Xylo" {
		t.Errorf("context_ask gave %+v", answer.Target)
	}
	if answer := v.ask("Release"); *answer.Hit {
		t.Errorf("memory offered %v, which is another row's by now", answer.Target)
	}
	expect("the row, now the first", release("Skua", obj{}), wire.StatusCompleted)

	v = v.visit(server.URL + "/?Petrel,Tern,Gannet")
	expect("the row is gone", release("Tern", obj{}), wire.StatusFailed)
	expect("a spare word", fill("issue title", obj{}), wire.StatusCompleted)
	if answer := v.ask("issue title"); !*answer.Hit {
		t.Error("context_ask missed a field that was just filled")
	}
	expect("a purpose that quotes its value", fill("enter 47 as the title", obj{"accessibleName": "Title"}), wire.StatusCompleted)

	// The history shows the owner each purpose, without what was typed. No other store has the words.
	if rows := decode[[]wire.HistoryRow](t, []byte(h.must("history", "--json", "--limit", "1"))); rows[0].Purpose != "enter [redacted] as the title" {
		t.Errorf("the history's last purpose is %q", rows[0].Purpose)
	}
	check(t, os.RemoveAll(h.dir.HistoryDir()))
	if found := holding(t, string(h.dir), "quarantin", "mooring", "Skua"); len(found) > 0 {
		t.Errorf("outside its history, the home holds %q", found)
	}
}
