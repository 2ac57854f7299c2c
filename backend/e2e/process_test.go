package e2e

import (
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"bobby/backend/api/ownerapi"
	"bobby/backend/client"
	"bobby/backend/daemon"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func TestAgentsThatStartTogetherShareOneRuntimeAndKeepTheirOwnSessions(t *testing.T) {
	h := newHome(t)
	agents := make([]*agent, 3)
	var starting sync.WaitGroup
	for i := range agents {
		starting.Go(func() { agents[i] = h.stdio() })
	}
	starting.Wait()
	for _, a := range agents {
		a.must("session_create", nil)
	}
	if status := h.status(); status.Sessions != 3 {
		t.Fatalf("one runtime should hold all three sessions: %+v", status)
	}
	check(t, agents[0].Close())
	eventually(t, "its session to end with its connection", func() bool { return h.status().Sessions == 2 })
}

func TestStopLetsARunningCommandEnd(t *testing.T) {
	h, basket := newHome(t), newBasket(t)
	a := h.stdio()
	handle := a.must("workflow_start", obj{"url": basket.URL}).WorkflowHandle
	ended := make(chan result)
	go func() {
		r, _ := a.try(t.Context(), "wait_for", on(handle, shoptest.Shows("never", 2000)))
		ended <- r
	}()
	owner := client.New(h.dir)
	eventually(t, "the wait to begin", func() bool {
		activity, err := client.Do(t.Context(), owner, wire.OpActivity, wire.ActivityQuery{})
		return err == nil && activity.State == wire.StateWorking
	})
	_, err := client.Do(t.Context(), owner, wire.OpStop, wire.None{})
	check(t, err)
	if r := <-ended; r.code() != wire.WaitConditionTimedOut || h.status().Running {
		t.Errorf("the wait gave %q; status %+v", r.text, h.status())
	}
}

func TestATakenPortStopsServeButNotStdio(t *testing.T) {
	taken, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	defer taken.Close()
	address, _ := taken.Addr().(*net.TCPAddr)
	h := homeAt(t, t.TempDir(), address.Port)
	if ended := h.run("serve"); ended.code != 1 || !strings.Contains(ended.stderr, "is taken") {
		t.Errorf("serve: %+v", ended)
	}
	h.stdio().must("runtime_info", nil)
	if status := h.status(); status.URL != "" || !strings.Contains(status.NoURL, "is taken") {
		t.Errorf("status: %+v", status)
	}
	if ended := h.run("serve"); ended.code != 1 || !strings.Contains(ended.stderr, "already running") {
		t.Errorf("a second runtime: %+v", ended)
	}
}

func TestServeOffClosesThePortAndRefusesAgentsAcrossARestart(t *testing.T) {
	h := newHome(t)
	url := h.serve().URL
	setServe := func(on bool) {
		_, err := client.Do(t.Context(), client.New(h.dir), wire.OpSetSwitches, wire.SwitchChange{Serve: &on})
		check(t, err)
	}
	answers := func() bool {
		answer, err := http.Get(url + "/healthz")
		return err == nil && answer.Body.Close() == nil
	}
	setServe(false)
	eventually(t, "the port to close", func() bool { return !answers() })
	setServe(true)
	eventually(t, "the same port to open", answers)
	setServe(false)
	h.must("stop")
	if r := h.stdio().call("workflow_start", nil); !strings.Contains(r.text, "paused") {
		t.Errorf("a new runtime gave %q", r.text)
	}
	if status := h.status(); status.Serving || status.URL != "" {
		t.Errorf("status: %+v", status)
	}
}

func TestAHomeTooDeepForASocketWorks(t *testing.T) {
	h := homeAt(t, filepath.Join(t.TempDir(), strings.Repeat("deep ", 30)+"é"), 0)
	h.must("call", "runtime_info")
	h.kill()
	h.must("call", "runtime_info")
}

func TestAnIdleRuntimeExitsButNotWhileAClientIsConnected(t *testing.T) {
	h := newHome(t)
	const spell = 400 * time.Millisecond
	d, err := daemon.Start(t.Context(), daemon.Options{Home: h.dir, IdleExit: spell})
	check(t, err)
	defer d.Close()
	conn, err := client.New(h.dir).Attach(t.Context(), ownerapi.Attachment{})
	check(t, err)
	select {
	case <-d.Done():
		t.Fatal("it left a client behind")
	case <-time.After(3 * spell):
	}
	check(t, conn.Close())
	select {
	case <-d.Done():
	case <-time.After(patience):
		t.Fatal("it never exited")
	}
}

func TestEverythingInTheHomeIsOwnerOnly(t *testing.T) {
	h := newHome(t)
	h.token("ci")
	h.must("call", "runtime_info")
	check(t, filepath.Walk(string(h.dir), func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
		return err
	}))
}

func TestABrokenConfigIsExplainedByWhicheverCommandMeetsIt(t *testing.T) {
	h := newHome(t)
	check(t, os.WriteFile(h.dir.ConfigFile(), []byte("[server]\nprot = 0\n"), 0o600))
	for _, args := range [][]string{{"serve"}, {"mcp-stdio"}, {"call", "runtime_info"}, {"token", "list"}} {
		if ended := h.run(args...); ended.code != 1 || ended.stdout != "" || !strings.Contains(ended.stderr, "config.toml:2") {
			t.Errorf("%v: %+v", args, ended)
		}
	}
}
