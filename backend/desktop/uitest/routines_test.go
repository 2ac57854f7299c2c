package uitest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"bobby/backend/disk"
)

func TestARoutineIsRunRenamedAndDeleted(t *testing.T) {
	seen := make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guest := r.PostFormValue("guest")
		if guest == "Last" {
			select {
			case <-seen:
			case <-r.Context().Done():
			}
		}
		fmt.Fprint(w, `<!doctype html><form method=post><label>Guest <input name=guest></label><button>Book</button></form>`)
		if guest != "" {
			fmt.Fprintf(w, `<h1>Booked</h1><p>Reference: R%d</p>`, len(guest))
		}
	}))
	t.Cleanup(site.Close)
	w := newOwner(t).openWindow("Routines")
	w.see("No routines yet")
	handle := w.agent("clerk", "workflow_start", `{"url": %q}`, site.URL).WorkflowHandle
	w.agent("clerk", "workflow_run", `{"workflowHandle": %q, "steps": [
		{"tool": "intent_fill", "args": {"purpose": "Guest", "value": {"kind": "setText", "value": "Ada"}}},
		{"tool": "intent_submit_and_verify", "args": {"purpose": "Book", "expectedState": {"timeoutMs": 60000, "condition": {"kind": "text", "matcher": {"kind": "contains", "value": "Booked"}}}}},
		{"tool": "intent_extract", "args": {"purpose": "receipt", "fields": [{"name": "reference", "purpose": "Reference", "value": {"kind": "text"}}]}}]}`, handle)
	w.agent("clerk", "routine_save", `{"workflowHandle": %q, "name": "book"}`, handle)
	w.see("Saved by clerk", "Press “Book”", "Not run yet")

	w.click("Run book@clerk")
	w.fill("Guest", "Marguerite")
	w.click("Start")
	w.see("Every step completed", "R10")
	w.click("Done", "Run book@clerk", "From a file")

	file := filepath.Join(t.TempDir(), "guests.csv")
	must(t, disk.WriteFile(file, []byte("name\nBo\n")))
	w.fill("CSV file", file)
	w.click("Start")
	w.see("has no column guest")
	w.audit("routines-run")
	must(t, disk.WriteFile(file, []byte("guest\nBo\nLast\n")))
	w.click("Start")
	w.see("1 of 2 rows")
	w.audit("routines-progress")
	close(seen)
	w.see("2 of 2 rows completed", "guests.results.csv")
	w.click("Done")
	w.audit("routines")

	w.click("Rename book@clerk")
	w.fill("New name", "inn")
	w.click("Rename", "Delete inn@clerk", "Delete")
	w.see("No routines yet")
}
