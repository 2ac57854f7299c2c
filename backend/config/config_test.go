package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"bobby/backend/config"
)

func write(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAMissingOrEmptyFileMeansTheDefaults(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), "none.toml"), write(t, ""), write(t, "\uFEFF# nothing\r\n")} {
		if got, err := config.Load(path); err != nil || !reflect.DeepEqual(got, config.Default()) {
			t.Errorf("Load(%s) = %+v, %v", path, got, err)
		}
	}
}

func TestAFileFromAWindowsEditorLoads(t *testing.T) {
	user := t.TempDir()
	t.Setenv("HOME", user)
	path := write(t, "\uFEFF[browser]\r\nexecutable = \"~/chrome\"\r\nfirefox_executable = \"firefox\"\r\nupload_roots = [\"~\", \"files\"]\r\n[context.limits]\r\nmax_site_records = 5")
	want := config.Default()
	want.Browser.Executable, want.Browser.FirefoxExecutable = filepath.Join(user, "chrome"), "firefox"
	want.Browser.UploadRoots = []string{user, filepath.Join(filepath.Dir(path), "files")}
	want.Context.Limits.MaxSiteRecords = 5
	if got, err := config.Load(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestAFaultNamesItsFileLineAndKeyButNotItsValue(t *testing.T) {
	for _, tc := range []struct {
		name, text   string
		line         int
		key, problem string
	}{
		{"misspelt key", "[server]\n\nprot = 1", 3, "server.prot", "did you mean server.port?"},
		{"misspelt section", "# a\n[browsers]\nheadless = true", 2, "browsers", "did you mean browser?"},
		{"key in the wrong section", "[browser]\nport = 1", 2, "browser.port", "did you mean server.port?"},
		{"key outside its section", "ttl_days = 1", 1, "ttl_days", "did you mean context.ttl_days?"},
		{"key in capitals", "[server]\nPort = 1", 2, "server.Port", "did you mean server.port?"},
		{"a key where its name belongs", "[vision.providers.x]\napi_key = 'hunter2'", 2, "vision.providers.x.api_key", "x.api_key_env?"},
		{"wrong type", "[server]\r\nport = \"hunter2\"\r\n", 2, "server.port", "whole number"},
		{"text for a list", "[browser]\ndeny_sites = 'hunter2'", 2, "browser.deny_sites", "a list"},
		{"array of tables", "[[nodes]]\nkind = 'vision'", 1, "nodes", "[section]"},
		{"unquoted text", "[vision]\n# c\nprovider = hunter2", 3, "vision.provider", "in quotes"},
		{"curly quotes", "vision.provider = “hunter2”", 1, "vision.provider", "straight quotes"},
		{"old Mac line ends", "# a\r[server]\r", 1, "", "CRLF"},
		{"unclosed text", "[vision]\nprovider = \"hunter2\n", 2, "vision.provider", "not valid TOML"},
		{"backslashes", "[browser]\nexecutable = \"C:\\Users\\hunter2\"", 2, "browser.executable", "single quotes"},
		{"repeated key", "[server]\nport = 1\nport = 2", 3, "server.port", "twice"},
		{"unclosed header", "\n[server\nport = 1", 2, "", "not valid TOML"},
		{"UTF-16", "\xff\xfe[\x00", 1, "", "UTF-8"},
		{"port out of range", "server.port = 70000", 1, "server.port", "65535"},
		{"zero days", "[context]\nttl_days = 0", 2, "context.ttl_days", "positive"},
		{"zero file bytes", "[context.limits]\nmax_file_bytes = 0", 2, "context.limits.max_file_bytes", "positive"},
		{"negative records", "[context.limits]\nmax_site_records = -1", 2, "context.limits.max_site_records", "positive"},
		{"zero sites", "[context]\nlimits = {max_resident_sites = 0}", 2, "context.limits.max_resident_sites", "positive"},
		{"zero resident bytes", "[context.limits]\nmax_resident_bytes = 0", 2, "context.limits.max_resident_bytes", "positive"},
		{"unknown engine", "[browser]\nprefer = ['hunter2']", 2, "browser.prefer", "firefox"},
		{"two sites in one entry", "[browser]\ndeny_sites = ['localhost, 127.0.0.1']", 2, "browser.deny_sites", `"localhost, 127.0.0.1", which can match no site`},
		{"a proxy's password", "[browser]\nproxy = 'http://ada:hunter2@proxy.example:3128'", 2, "browser.proxy", "--kind basic"},
		{"a proxy with no scheme", "[browser]\nproxy = 'proxy.example:3128'", 2, "browser.proxy", "a host and a port"},
		{"remote http", "[vision]\nendpoint_url = 'http://hunter2.example/v'", 2, "vision.endpoint_url", "loopback"},
		{"a token for a name", "[vision]\ntoken_env = 'sk-hunter2'", 2, "vision.token_env", "not its value"},
		{"node with no address", "\n[nodes.a]\nkind = 'vision'", 2, "nodes.a.endpoint_url", "URL"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			path := write(t, tc.text)
			_, err := config.Load(path)
			got, ok := errors.AsType[*config.Error](err)
			if !ok || got.File != path || got.Line != tc.line || got.Key != tc.key ||
				!strings.Contains(got.Problem, tc.problem) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v; want line %d, key %s, %q", err, tc.line, tc.key, tc.problem)
			}
		})
	}
}

func TestAnOpenFileFollowsEditsAndOutlivesABrokenOne(t *testing.T) {
	path := write(t, "server.port = 1")
	file, err := config.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		text   string
		port   int
		broken bool
	}{{"server.port = 22", 22, false}, {"server.port = ", 22, true}, {"server.port = 333", 333, false}} {
		if err := os.WriteFile(path, []byte(step.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if port := file.Current().Server.Port; port != step.port || (file.Fault() != nil) != step.broken {
			t.Errorf("after %q: port %d, fault %v", step.text, port, file.Fault())
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, layout := range layouts {
		f.Add(layout)
	}
	path := write(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := config.Load(path); err != nil {
			if _, ok := errors.AsType[*config.Error](err); !ok {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		if got, err := config.Edit(path, func(c *config.Config) { c.Context.Limits.MaxSiteRecords = 7 }); err != nil || got.Context.Limits.MaxSiteRecords != 7 {
			t.Fatalf("a file that loads cannot be edited: %v", err)
		}
	})
}
