package runtime

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"bobby/backend/routine"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

// desk serves one page, which a test may redesign, and lists what was posted to it.
type desk struct {
	url string

	mu    sync.Mutex
	page  string
	posts []string
}

func openDesk(t *testing.T, page string) *desk {
	d := &desk{page: page}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		defer d.mu.Unlock()
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if r.Method != http.MethodPost {
			fmt.Fprint(w, "<!doctype html><title>Desk</title>"+d.page)
			return
		}
		_ = r.ParseForm() // an empty form shows in the test's comparison
		d.posts = append(d.posts, r.URL.Path+"?"+r.PostForm.Encode())
		fmt.Fprintf(w, "<!doctype html><h1>Booked for %s</h1><p>Reference: R%d</p>", html.EscapeString(r.FormValue("guest")), len(d.posts))
	}))
	t.Cleanup(server.Close)
	d.url = server.URL
	return d
}

func (d *desk) redesign(oldAndNew ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.page = strings.NewReplacer(oldAndNew...).Replace(d.page)
}

func (d *desk) wantPosts(t *testing.T, want ...string) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.posts, want) {
		t.Fatalf("the site got %q, want %q", d.posts, want)
	}
	d.posts = nil
}

const bookingForm = `<form method=post action=/book><label>Guest name <input name=guest></label>
<label>Room <select name=room><option>Attic<option>Garden<option>Tower</select></label>
<button>Book room</button> <button formaction=/hold>Hold room</button></form>`

func book(a *agent, d *desk) {
	a.t.Helper()
	a.start(d.url + "/?for=Ada+Quill")
	a.must("a11y_snapshot")
	a.refused(wire.OptionNotFound, "intent_complete_form", obj{"purpose": "book for Ada Quill", "fields": []obj{
		{"name": "Guest name", "purpose": "guest", "value": obj{"kind": "setText", "value": "Ada Quill"}},
		{"name": "Room", "purpose": "room", "value": obj{"kind": "selectOne", "value": "Cellar"}, "timeoutMs": briefMs},
	}})
	a.must("workflow_run", stepList(
		"intent_fill", obj{"purpose": "Room", "value": obj{"kind": "selectOne", "value": "Garden"}},
		"intent_submit_and_verify", obj{"purpose": "Book room", "expectedState": shoptest.Shows("Booked for Ada Quill", patienceMs)},
		"intent_extract", obj{"purpose": "receipt", "fields": []obj{{"name": "reference", "purpose": "Reference", "value": obj{"kind": "text"}}}},
	))
	saved := a.save("book", obj{"guest": "Ada Quill"})
	if !slices.Equal(saved.Inputs, []string{"guest", "room"}) {
		a.t.Fatalf("saved as %s", asJSON(saved))
	}
	d.wantPosts(a.t, "/book?guest=Ada+Quill&room=Garden")
}

func (a *agent) save(name string, inputs obj) wire.Outcome {
	a.t.Helper()
	return a.must("routine_save", obj{"workflowHandle": a.started.WorkflowHandle, "name": name, "inputs": inputs})
}

func (a *agent) wantNotSaved(name string, values ...string) {
	a.t.Helper()
	file, err := os.ReadFile(a.rt.Routines().File(routine.Key{Name: wire.RoutineName(name), Agent: a.Principal.Name}))
	must(a.t, err)
	for _, value := range values {
		if strings.Contains(string(file), value) {
			a.t.Errorf("the routine's file holds %q:\n%s", value, file)
		}
	}
}

var bookBo = obj{"name": "book", "inputs": obj{"guest": "Bo & {{room}}", "room": "Tower"}}

const postOfBo = "/book?guest=Bo+%26+%7B%7Broom%7D%7D&room=Tower"

func TestARoutineRepeatsAWorkflowWithOtherValues(t *testing.T) {
	a, d := newAgent(t), openDesk(t, bookingForm)
	book(a, d)
	a.wantNotSaved("book", "Ada", "Garden", "Cellar", "snapshot")

	ran := a.must("routine_run", bookBo, obj{"idempotencyKey": "once"})
	if got := sole[wire.Extraction](t, ran.Steps[len(ran.Steps)-1]); *got.Value != "R1" || len(wire.EvidenceOf[wire.Healed](ran.Evidence)) > 0 {
		t.Errorf("the run gave %s", asJSON(ran))
	}
	if last := sole[wire.Glance](t, ran); last.URL != d.url+"/book" || len(last.Controls) > 0 {
		t.Errorf("of its closed page, the run gave %+v", last)
	}
	a.must("routine_run", bookBo, obj{"idempotencyKey": "once"})
	a.refused(wire.InvalidRequest, "routine_run", obj{"name": "book", "inputs": obj{"guest": "Cy"}})
	agentOf(t, a.rt, "stranger").refused(wire.NotFound, "routine_run", bookBo)
	d.wantPosts(t, postOfBo)

	if listed := sole[wire.Routine](t, a.must("routine_list", obj{"url": d.url})); listed.Completed != 1 || len(a.must("session_list").Evidence) != 1 {
		t.Errorf("after one run the list has %+v, and its session should be closed", listed)
	}
	if offered := sole[wire.Glance](t, a.start(d.url)).Routines; !slices.Equal(offered, []string{"book(guest, room)"}) {
		t.Errorf("the glance offers %q", offered)
	}
}

func TestARoutineHealsOrStops(t *testing.T) {
	a, d := newAgent(t), openDesk(t, bookingForm)
	book(a, d)

	d.redesign("<label>Guest name", "<label>Voucher <input></label><label>Traveller", "</form>",
		`</form><div role=dialog aria-modal=true aria-label=Cookies style="position:fixed;inset:0;background:#fff">We use cookies <button onclick="this.parentNode.remove()">Reject</button></div>`)
	if healed := wire.EvidenceOf[wire.Healed](a.must("routine_run", bookBo).Evidence); len(healed) < 2 || !strings.Contains(asJSON(healed), "Traveller") {
		t.Errorf("the run reports %+v", healed)
	}
	if again := a.must("routine_run", bookBo); len(wire.EvidenceOf[wire.Healed](again.Evidence)) > 0 {
		t.Errorf("the changes were not recorded: %s", asJSON(again))
	}
	d.wantPosts(t, postOfBo, postOfBo)
	a.wantNotSaved("book", "Bo &", "Tower")

	d.redesign("<button>Book room</button>", "")
	stopped := a.refused(wire.TargetNotFound, "routine_run", bookBo)
	d.wantPosts(t)
	nearest := sole[wire.Resolution](t, stopped.Steps[len(stopped.Steps)-1]).Candidates[0]
	if !strings.Contains(stopped.Error.Message, "step 5") || nearest.Target.AccessibleName != "Hold room" {
		t.Fatalf("the run stopped with %s", asJSON(stopped))
	}

	a.started = stopped
	a.must("intent_submit_and_verify", obj{"purpose": "send it", "hints": obj{"ref": nearest.Ref}, "expectedState": shoptest.Shows("Booked", patienceMs)})
	a.save("book", nil)
	a.must("routine_run", obj{"name": "book", "inputs": obj{"guest": "Cy", "room": "Attic"}})
	d.wantPosts(t, strings.Replace(postOfBo, "book", "hold", 1), "/hold?guest=Cy&room=Attic")
}

func TestAStepThatHoldsAnInputIsResolvedAfresh(t *testing.T) {
	page := "<table><tr><th>SKU<th>Action"
	for _, sku := range []string{"KT-100", "KT-10", "KT-7"} {
		page += fmt.Sprintf("<tr><td>%[1]s<td><form method=post action=/%[1]s><button>Reorder</button></form>", sku)
	}
	second := obj{"role": "button", "accessibleName": "Reorder", "ordinal": 2}
	for tool, args := range map[string]obj{
		"intent_submit_and_verify": {"purpose": "Reorder in the row for KT-7", "hints": second, "expectedState": shoptest.Shows("Booked", patienceMs)},
		"click":                    {"target": second},
	} {
		a, d := agentOf(t, commonRuntime(t), t.Name()+tool), openDesk(t, page)
		a.start(d.url)
		a.must(tool, args)
		a.save("reorder", obj{"sku": "KT-7"})
		a.must("routine_run", obj{"name": "reorder", "inputs": obj{"sku": "KT-10"}})
		wantStatus(t, a.call("routine_run", obj{"name": "reorder", "inputs": obj{"sku": "KT-1"}}), wire.StatusFailed)
		d.wantPosts(t, "/KT-7?", "/KT-10?")
		a.wantNotSaved("reorder", "KT-")
	}
}

func TestARunThatStopsAfterItsSubmitIsNotCalledFailed(t *testing.T) {
	a, d := newAgent(t), openDesk(t, bookingForm)
	a.start(d.url)
	a.must("workflow_run", stepList(
		"intent_submit_and_verify", obj{"purpose": "Book room", "expectedState": shoptest.Shows("Booked", patienceMs)},
		"intent_wait_for_state", shoptest.Shows("R1", 10*briefMs),
	))
	a.save("book", nil)
	wantStatus(t, a.call("routine_run", obj{"name": "book"}), wire.StatusNeedsReconciliation)
}
