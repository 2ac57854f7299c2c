package hosts

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

// machine is an empty home directory with an Installer for it.
type machine struct {
	*Installer
	t    *testing.T
	home string
}

func newMachine(t *testing.T) machine {
	home := t.TempDir()
	at := places{goos: "linux", home: home, config: filepath.Join(home, ".config"), getenv: func(string) string { return "" }}
	return machine{&Installer{hosts: at.hosts(), launch: launch{program: "/opt/bobby"}}, t, home}
}

func (m machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m machine) path(id string) string {
	h, err := m.host(id)
	m.must(err)
	return h.file
}

func (m machine) write(id, text string) { m.must(disk.WriteFile(m.path(id), []byte(text))) }

func (m machine) read(path string) string {
	m.t.Helper()
	text, err := os.ReadFile(path)
	m.must(err)
	return string(text)
}

func (m machine) run(in wire.Install) wire.HostChange {
	m.t.Helper()
	change, err := m.Install(in)
	m.must(err)
	return change
}

func (m machine) files() map[string]string {
	all := map[string]string{}
	m.must(disk.WalkFiles(m.home, func(path string, _ fs.FileInfo) error {
		all[path] = m.read(path)
		return nil
	}))
	return all
}

// leavesEverything runs an install that must write nothing.
func (m machine) leavesEverything(in wire.Install) wire.HostChange {
	m.t.Helper()
	before := m.files()
	change := m.run(in)
	if diff := cmp.Diff(before, m.files()); diff != "" {
		m.t.Errorf("%+v changed files:\n%s", in, diff)
	}
	return change
}

func (m machine) installed(id string) bool {
	list, err := m.List()
	m.must(err)
	for _, h := range list.Hosts {
		if h.ID == id {
			return h.Installed
		}
	}
	m.t.Fatalf("%s is not listed", id)
	return false
}

func TestEveryHostIsInstalledOnceAndRemovedAgain(t *testing.T) {
	for _, id := range IDs() {
		t.Run(id, func(t *testing.T) {
			m := newMachine(t)
			if change := m.leavesEverything(wire.Install{Host: id, Remove: true}); change.Changed {
				t.Error("removing from a host that never had bobby claims a change")
			}
			if change := m.leavesEverything(wire.Install{Host: id, DryRun: true}); !change.Changed || m.installed(id) {
				t.Errorf("a dry run must announce the change and not make it: %+v", change)
			}
			change := m.run(wire.Install{Host: id})
			if got := m.read(change.Path); !change.Changed || got != change.Snippet || !m.installed(id) {
				t.Errorf("a new file must be the snippet: %+v\n%s", change, got)
			}
			if change := m.leavesEverything(wire.Install{Host: id}); change.Changed {
				t.Error("a second run claims a change")
			}
			m.leavesEverything(wire.Install{Host: id, Remove: true, DryRun: true})
			change = m.run(wire.Install{Host: id, Remove: true})
			if !change.Changed || m.installed(id) || strings.Contains(m.read(change.Path), "bobby") || exists(change.Skill) {
				t.Errorf("bobby is still there after %+v", change)
			}
		})
	}
}

func TestAnEditKeepsTheRestOfTheFile(t *testing.T) {
	const entry = "\"bobby\": {\n      \"command\": \"/opt/bobby\",\n      \"args\": [\"mcp-stdio\"],\n" +
		"      \"env\": {\n        \"BOBBY_MCP_RESULTS\": \"text\"\n      }\n    }"
	commented := "// mine\n{\n  \"mcpServers\": {\n    \"a\": {\"n\": 1e999} // why\n  }\n}\n"
	commentedAfter := "// mine\n{\n  \"mcpServers\": {\n    \"a\": {\"n\": 1e999}, // why\n    " + entry + "\n  }\n}\n"
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	tabs := strings.NewReplacer("  ", "\t").Replace
	for _, tc := range []struct{ name, host, before, after string }{
		{"comments", "cursor", commented, commentedAfter},
		{"BOM and CRLF", "cursor", windows(commented), windows(commentedAfter)},
		{"tabs", "cursor", tabs(commented), tabs(commentedAfter)},
		{
			"trailing commas", "zed",
			"{\n  \"context_servers\": {\n    \"a\": {},\n  },\n}\n",
			"{\n  \"context_servers\": {\n    \"a\": {},\n    " + entry + ",\n  },\n}\n",
		},
		{
			"no servers yet", "cursor",
			"{\n  \"mcpServers\": {},\n  \"url\": \"http://a/<b>\"\n}",
			"{\n  \"mcpServers\": {\n    " + entry + "\n  },\n  \"url\": \"http://a/<b>\"\n}",
		},
		{
			"TOML", "codex",
			"model = 'o' # mine\n\n[mcp_servers.a]\ncommand = 'a'\n",
			"model = 'o' # mine\n\n[mcp_servers.a]\ncommand = 'a'\n\n[mcp_servers.bobby]\ncommand = \"/opt/bobby\"\nargs = [\"mcp-stdio\"]\n" +
				"\n[mcp_servers.bobby.env]\nBOBBY_MCP_RESULTS = \"text\"\n",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			m := newMachine(t)
			m.write(tc.host, tc.before)
			change := m.run(wire.Install{Host: tc.host})
			if diff := cmp.Diff(tc.after, m.read(change.Path)); diff != "" {
				t.Errorf("after installing:\n%s", diff)
			}
			removal := m.run(wire.Install{Host: tc.host, Remove: true})
			if diff := cmp.Diff(tc.before, m.read(change.Path)); diff != "" {
				t.Errorf("after removing:\n%s", diff)
			}
			if m.read(change.Backup) != tc.before || m.read(removal.Backup) != tc.after {
				t.Error("each backup must hold the file as it was before that change")
			}
		})
	}
}

func TestAFileWithNoSettingsCountsAsEmpty(t *testing.T) {
	for _, text := range []string{"", " \n", "// nothing yet", "/* a */\n", "{} // no line end", `{"mcpServers": null}`} {
		m := newMachine(t)
		m.write("cursor", text)
		if change := m.run(wire.Install{Host: "cursor"}); !m.installed("cursor") {
			t.Errorf("%q: %+v", text, change)
		}
	}
}

func TestAFileThatCannotBeParsedIsLeftAloneWithASnippet(t *testing.T) {
	for _, tc := range []struct{ host, text, problem string }{
		{"cursor", "{\n \"key\": sk-secret\n}", "not valid JSON (line 2, column 9)"},
		{"cursor", `{"mcpServers": {`, "not valid JSON"},
		{"cursor", `{"mcpServers":`, "not valid JSON"},
		{"cursor", `[]`, "not a JSON object"},
		{"cursor", `{"mcpServers": ["sk-secret"]}`, "mcpServers is not a table"},
		{"cursor", `{"mcpServers": {"bobby": true}}`, "mcpServers.bobby is not"},
		{"cursor", "\xff\xfe{\x00}\x00", "not saved as UTF-8"},
		{"codex", "a = 1\nkey = sk-secret\n", "not valid TOML (line 2"},
		{"codex", "[[mcp_servers]]\n", "mcp_servers is not a table"},
	} {
		m := newMachine(t)
		m.write(tc.host, tc.text)
		change := m.leavesEverything(wire.Install{Host: tc.host})
		if change.Changed || !strings.Contains(change.Problem, tc.problem) || strings.Contains(change.Problem, "sk-") ||
			!strings.Contains(change.Snippet, "mcp-stdio") {
			t.Errorf("%q: got %+v; want the problem %q", tc.text, change, tc.problem)
		}
	}
}

func TestAMovedProgramIsMendedAndTheOwnersSettingsStay(t *testing.T) {
	m := newMachine(t)
	m.launch.home = "/data/bobby"
	m.write("cursor", `{"mcpServers": {"bobby": {"command": "/old", "args": ["mcp-stdio", "--vision"], "env": {"A": "b"}}}}`)
	m.run(wire.Install{Host: "cursor", Agent: "first"})
	m.run(wire.Install{Host: "cursor", Agent: "editor"})
	m.leavesEverything(wire.Install{Host: "cursor"})

	h, err := m.host("cursor")
	m.must(err)
	file, err := readConfig(h)
	m.must(err)
	want := map[string]any{
		"command": "/opt/bobby",
		"args":    []any{"mcp-stdio", "--vision", "--agent", "editor"},
		"env":     map[string]any{"A": "b", "BOBBY_HOME": "/data/bobby", "BOBBY_MCP_RESULTS": "text"},
	}
	if diff := cmp.Diff(want, file.entry); diff != "" {
		t.Error(diff)
	}
}

func TestAnEntryFromAnEarlierReleaseStillCountsAndAChosenFormOfResultStays(t *testing.T) {
	m := newMachine(t)
	m.write("cursor", `{"mcpServers": {"bobby": {"command": "/opt/bobby", "args": ["mcp-stdio"]}}}`)
	if !m.installed("cursor") {
		t.Error("an entry with no environment counts as not installed")
	}
	m.run(wire.Install{Host: "cursor"})
	m.write("cursor", `{"mcpServers": {"bobby": {"command": "/opt/bobby", "args": ["mcp-stdio"], "env": {"BOBBY_MCP_RESULTS": "structured"}}}}`)
	m.leavesEverything(wire.Install{Host: "cursor"})
}

func TestALinkedFileStaysLinkedAndKeepsItsMode(t *testing.T) {
	m := newMachine(t)
	dotfile := filepath.Join(m.home, "dotfile.json")
	m.must(os.WriteFile(dotfile, []byte("{}"), 0o600))
	m.must(os.Chmod(dotfile, 0o644))
	m.must(os.Symlink(dotfile, m.path("claude-code")))
	m.run(wire.Install{Host: "claude-code"})
	info, err := os.Stat(dotfile)
	m.must(err)
	if !strings.Contains(m.read(dotfile), "mcp-stdio") || info.Mode().Perm() != 0o644 {
		t.Errorf("the link's target has mode %v and holds %s", info.Mode(), m.read(dotfile))
	}

	m.must(os.Chmod(dotfile, 0o444))
	if change := m.leavesEverything(wire.Install{Host: "claude-code", Remove: true}); change.Problem != "it is read-only" {
		t.Errorf("a read-only file gave %+v", change)
	}
}

func TestASkillFileThatTheOwnerTookOverIsKept(t *testing.T) {
	m := newMachine(t)
	skill := m.run(wire.Install{Host: "claude-code"}).Skill
	m.must(os.WriteFile(skill, []byte("my own advice"), 0o600))
	m.leavesEverything(wire.Install{Host: "claude-code"})
	m.run(wire.Install{Host: "claude-code", Remove: true})
	if m.read(skill) != "my own advice" {
		t.Error("the owner's skill file was changed")
	}
}

func TestAnUnknownHostListsTheKnownOnes(t *testing.T) {
	_, err := newMachine(t).Install(wire.Install{Host: "emacs"})
	if !wire.HasCode(err, wire.InvalidRequest) || !strings.Contains(err.Error(), "claude-code, claude-desktop, codex") {
		t.Errorf("got %v", err)
	}
}

func TestTheAppPointsHostsAtTheStaticProgramBesideIt(t *testing.T) {
	dir := t.TempDir()
	app, static := filepath.Join(dir, "bobby-desktop"), filepath.Join(dir, "bobby")
	if got := staticProgram(app); got != app {
		t.Errorf("with nothing beside it: got %s", got)
	}
	if err := os.WriteFile(static, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	if got := staticProgram(app); got != static {
		t.Errorf("got %s; want %s", got, static)
	}
}
