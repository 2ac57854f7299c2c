//go:build grid

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"bobby/backend/runtime/shoptest"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

// These tests run under build/grid/run.sh, in this order: the last one kills a node.

func hub(t *testing.T) string {
	address := os.Getenv("BOBBY_TEST_GRID")
	if address == "" {
		t.Fatal("there is no Grid; run `make test-grid`")
	}
	return address
}

// askHub decodes the hub's answer to a request.
func askHub(t *testing.T, path string, value any) {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, hub(t)+path, http.NoBody)
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	check(t, json.NewDecoder(response.Body).Decode(&struct{ Value any }{value}))
}

func awaitBrowsersTaken(t *testing.T, want int) {
	t.Helper()
	eventually(t, fmt.Sprint("the Grid to have ", want, " sessions"), func() bool {
		var status struct {
			Nodes []struct{ Slots []struct{ Session *struct{} } }
		}
		askHub(t, "/status", &status)
		taken := 0
		for _, node := range status.Nodes {
			for _, slot := range node.Slots {
				if slot.Session != nil {
					taken++
				}
			}
		}
		return taken == want
	})
}

func onGrid(url string) obj { return obj{"profile": "farm", "url": url} }

// startDepot serves a form that takes a file, and offers the last one back as a download.
func startDepot(t *testing.T) string {
	var last atomic.Value
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><form method="post" enctype="multipart/form-data"><label>Receipt <input type="file" name="f"></label><button>Send</button></form>`)
	})
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		if file, header, err := r.FormFile("f"); err == nil {
			data, _ := io.ReadAll(file)
			last.Store(header.Filename + ":" + string(data))
			fmt.Fprint(w, `<!doctype html><p>Received</p><a href="/copy">Copy</a>`)
		}
	})
	mux.HandleFunc("GET /copy", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="copy.txt"`)
		fmt.Fprint(w, last.Load())
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// behindLogin is the hub behind HTTP authentication. It notes the last part of each path that passes.
func behindLogin(t *testing.T, passed *sync.Map) string {
	address, err := url.Parse(hub(t))
	check(t, err)
	proxy := httputil.NewSingleHostReverseProxy(address)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ada" || password != canaryPassword {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		passed.Store(filepath.Base(r.URL.Path), true)
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestGridCarriesFilesBothWaysBehindALogin(t *testing.T) {
	secrettest.Start(t)
	for _, engine := range []string{"chromium", "firefox"} {
		t.Run(engine, func(t *testing.T) {
			var passed sync.Map
			address := behindLogin(t, &passed)
			h := newHome(t)
			h.must("profile", "pair", "farm", "--engine", engine, "--grid", address)
			h.runWith("ada:wrong", "secret", "set", "BOBBY_GRID_FARM")
			a := h.stdio()
			if refused := a.call("workflow_start", onGrid("")); refused.Error == nil || !strings.Contains(refused.Error.Repair, "secret set BOBBY_GRID_FARM") {
				t.Fatalf("with a wrong login: %+v", refused.Error)
			}
			h.runWith("ada:"+canaryPassword, "secret", "set", "BOBBY_GRID_FARM")
			started := a.must("workflow_start", onGrid(startDepot(t)))
			handle, receipt := started.WorkflowHandle, filepath.Join(h.dir.UploadsDir(), "März 1.txt")
			check(t, os.WriteFile(receipt, []byte("paid"), 0o600))
			a.must("intent_fill", obj{"workflowHandle": handle, "purpose": "Receipt", "value": obj{"kind": "setFiles", "paths": []string{receipt}}})
			a.must("intent_submit_and_verify", obj{"workflowHandle": handle, "purpose": "Send", "expectedState": shoptest.Shows("Received", 30_000)})
			downloads := wire.EvidenceOf[wire.Download](a.must("intent_follow", obj{"workflowHandle": handle, "purpose": "Copy"}).Evidence)
			eventually(t, "the download to end", func() bool {
				if len(downloads) == 0 || downloads[0].State == "inProgress" {
					downloads = wire.EvidenceOf[wire.Download](a.must("inspect", obj{"workflowHandle": handle}).Evidence)
					return false
				}
				return true
			})
			if data, _ := os.ReadFile(downloads[0].Path); string(data) != "März 1.txt:paid" {
				t.Errorf("the download %+v holds %q", downloads, data)
			}
			for _, endpoint := range []string{"file", "files"} {
				if _, used := passed.Load(endpoint); !used {
					t.Errorf("nothing went through the Grid's se/%s", endpoint)
				}
			}
			if remembered := h.must("context", "show", "127.0.0.1", "--profile", "farm"); !strings.Contains(remembered, "Send") {
				t.Errorf("memory holds %s", remembered)
			}
			a.must("session_close", obj{"sessionId": started.SessionID})
			awaitBrowsersTaken(t, 0)
		})
	}
}

func TestGridQueuesAndGetsItsBrowsersBackAfterACrash(t *testing.T) {
	h, other := newHome(t), newHome(t)
	for _, each := range []*home{h, other} {
		each.must("profile", "pair", "farm", "--engine", "chromium", "--grid", hub(t))
	}
	theirs, a := other.stdio(), h.stdio()
	kept := theirs.must("workflow_start", onGrid("")).WorkflowHandle
	var last string
	for range 3 {
		last = a.must("workflow_start", onGrid("")).SessionID
	}
	waiting := h.command("call", "workflow_start", `{"profile":"farm"}`)
	check(t, waiting.Start())
	eventually(t, "the request to be queued", func() bool {
		var queue []any
		askHub(t, "/se/grid/newsessionqueue/queue", &queue)
		return len(queue) == 1
	})
	a.must("session_close", obj{"sessionId": last})
	check(t, waiting.Wait())
	awaitBrowsersTaken(t, 4)

	h.kill()
	h.serve()
	awaitBrowsersTaken(t, 1)
	theirs.must("inspect", obj{"workflowHandle": kept})
	other.must("stop")
	awaitBrowsersTaken(t, 0)
}

func TestGridLosesOnlyTheSessionsOfALostNode(t *testing.T) {
	h, shop := newHome(t), shoptest.Start(t)
	h.must("profile", "pair", "farm", "--engine", "chromium", "--grid", hub(t))
	a := h.stdio()
	var handles []string
	for i := range 4 {
		handles = append(handles, a.must("workflow_start", onGrid(shop.Order(strconv.Itoa(i)).URL)).WorkflowHandle)
	}
	group, err := strconv.Atoi(os.Getenv("BOBBY_TEST_GRID_NODE"))
	check(t, err)
	check(t, syscall.Kill(-group, syscall.SIGKILL))
	eventually(t, "two sessions to end", func() bool { return h.status().Sessions == 2 })

	placed := 0
	for i, handle := range handles {
		submit := shoptest.Submit(30_000)
		submit["workflowHandle"] = handle
		if a.call("intent_submit_and_verify", submit).Status == wire.StatusCompleted {
			placed += shop.Order(strconv.Itoa(i)).Posts()
			a.must("session_close", obj{"workflowHandle": handle})
		}
	}
	if placed != 2 {
		t.Errorf("%d orders were placed, want the two of the other node", placed)
	}
	a.must("workflow_start", onGrid(shop.URL("/order/later")))
}
