package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

func TestABatchGoesOnAfterAKillAndSendsNoRowTwice(t *testing.T) {
	var mu sync.Mutex
	var guests []string
	stuck := make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		guest := r.PostFormValue("guest")
		if guest == "" {
			fmt.Fprint(w, `<!doctype html><form method=post><label>Guest <input name=guest></label><button>Book</button></form>`)
			return
		}
		mu.Lock()
		guests = append(guests, guest)
		mu.Unlock()
		if guest == "Wren Stuckley" {
			close(stuck)
			<-r.Context().Done()
		}
		fmt.Fprint(w, `<!doctype html><h1>Booked</h1>`)
	}))
	t.Cleanup(site.Close)
	h := newHome(t)
	handle := decode[wire.Outcome](t, []byte(h.must("call", "workflow_start", fmt.Sprintf(`{"url":%q}`, site.URL), "--json"))).WorkflowHandle
	h.must("call", "workflow_run", fmt.Sprintf(`{"workflowHandle":%q,"steps":[
		{"tool":"intent_fill","args":{"purpose":"Guest","value":{"kind":"setText","value":"Ada Firstborn"}}},
		{"tool":"intent_submit_and_verify","args":{"purpose":"Book","expectedState":{"timeoutMs":60000,"condition":{"kind":"text","matcher":{"kind":"contains","value":"Booked"}}}}}]}`, handle))
	h.must("call", "routine_save", fmt.Sprintf(`{"workflowHandle":%q,"name":"book"}`, handle))

	file := filepath.Join(t.TempDir(), "guests.csv")
	check(t, os.WriteFile(file, []byte("Guest\nBo Marshall\nWren Stuckley\nCy Twombly\n"), 0o600))
	killed := h.command("routine", "run", "book", "--csv", file)
	check(t, killed.Start())
	<-stuck
	h.kill()
	if killed.Wait() == nil {
		t.Error("the batch that was killed exited with 0")
	}
	h.must("routine", "rename", "book", "inn")
	again := h.run("routine", "run", "inn", "--csv", file, "--parallel", "2")
	mu.Lock()
	defer mu.Unlock()
	if again.code != 1 || !strings.Contains(again.stdout, "3 rows: 2 completed, 1 in doubt") ||
		!slices.Equal(guests, []string{"Ada Firstborn", "Bo Marshall", "Wren Stuckley", "Cy Twombly"}) {
		t.Fatalf("the site got %q, and the second run gave %+v", guests, again)
	}

	h.must("stop")
	check(t, disk.WalkFiles(string(h.dir), func(path string, _ os.FileInfo) error {
		data, err := os.ReadFile(path)
		if slices.ContainsFunc(guests, func(guest string) bool { return strings.Contains(string(data), guest) }) {
			t.Errorf("%s holds a row's value", path)
		}
		return err
	}))
	if forgotten := h.must("context", "forget", site.URL, "--profile", "managed-chromium"); !strings.Contains(forgotten, "inn") || h.must("routine", "list") != "" {
		t.Errorf("forgetting the site said %q, and should have named and erased its routine", forgotten)
	}
}
