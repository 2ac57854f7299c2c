package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/client"
	"bobby/backend/wire"
)

// asNewUser gives the program an empty user directory, so that no test touches a real host's files.
func (h *home) asNewUser() string {
	dir := h.t.TempDir()
	h.env = append(h.env, "HOME="+dir, "XDG_CONFIG_HOME=", "CLAUDE_CONFIG_DIR=", "CODEX_HOME=")
	return dir
}

func TestTheDemoShowsMemoryLearningAndLeavesNoSession(t *testing.T) {
	h := newHome(t)
	first, second, _ := strings.Cut(h.must("demo"), "Second visit")
	if !strings.Contains(first, "memory has no record") || !strings.Contains(second, `memory answered textbox "Email address"`) {
		t.Errorf("memory should miss, then hit:\n%s%s", first, second)
	}
	for _, want := range []string{`"Necessary only"`, `"Home phone"`, `"Work phone"`, "LIB-"} {
		if !strings.Contains(first, want) {
			t.Errorf("the first visit does not show %s:\n%s", want, first)
		}
	}

	if strings.Count(second, "routine_run") != 3 || !strings.Contains(h.must("routine", "show", "demo-booking"), "{{email}}") {
		t.Errorf("the demo should end by saving a routine and running it:\n%s", second)
	}

	report, err := client.Do(t.Context(), client.New(h.dir), wire.OpDemo, wire.Demo{})
	if err != nil || len(report.Runs) != 2 || h.status().Sessions != 0 {
		t.Errorf("the window's demo gave %+v, %v; status %+v", report, err, h.status())
	}
}

func TestTheDemoSaysWhyItStopped(t *testing.T) {
	ended := newHome(t, `deny_sites = ["127.0.0.1"]`).run("demo")
	if ended.code != 1 || !strings.Contains(ended.stderr, "stopped at workflow_start") || strings.Contains(ended.stdout, "correct booking") {
		t.Errorf("got %+v", ended)
	}
}

func TestAHostThatRunsTheInstalledEntryReachesThisHome(t *testing.T) {
	h := newHome(t)
	file := filepath.Join(h.asNewUser(), ".cursor", "mcp.json")
	h.must("install", "--host", "cursor", "--agent", "editor")
	text, err := os.ReadFile(file)
	check(t, err)
	entry := decode[map[string]map[string]struct {
		Command string
		Args    []string
		Env     map[string]string
	}](t, text)["mcpServers"]["bobby"]

	server := exec.Command(entry.Command, entry.Args...)
	server.Env = append(slices.Clone(h.env), "BOBBY_HOME="+entry.Env["BOBBY_HOME"])
	session, err := mcp.NewClient(&mcp.Implementation{Name: "host"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	check(t, err)
	defer session.Close()

	owner := client.New(h.dir)
	list, err := client.Do(t.Context(), owner, wire.OpHostList, wire.None{})
	check(t, err)
	for _, host := range list.Hosts {
		if host.Installed != (host.ID == "cursor") {
			t.Errorf("the window would show %+v", host)
		}
	}
	if change, err := client.Do(t.Context(), owner, wire.OpInstall, wire.Install{Host: "cursor", Remove: true}); err != nil || !change.Changed {
		t.Errorf("removing from the window gave %+v, %v", change, err)
	}
}

func TestInstallFailsWithASnippetWhenItMustLeaveAFileAlone(t *testing.T) {
	h := newHome(t)
	check(t, os.WriteFile(filepath.Join(h.asNewUser(), ".claude.json"), []byte("{"), 0o600))
	ended := h.run("install", "--host", "claude-code")
	if ended.code != 1 || !strings.Contains(ended.stderr, "left alone") || decode[obj](t, []byte(ended.stdout))["mcpServers"] == nil {
		t.Errorf("got %+v", ended)
	}
}
