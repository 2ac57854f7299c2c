package config_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/config"
)

// layouts are the ways in which TOML lets people write the same settings.
var layouts = []string{
	"# mine",
	"# mine\n[server]\nport = 1 # why\n\n[vision.providers.a]\nmodel = 'm'\n",
	"\uFEFF# mine\r\n[browser]\r\ndeny_sites = [\r\n  'a.example',\r\n]\r\n[vision]\r\nproviders.a.model = 'm'",
	"# mine\nserver.port = 1\nvision.providers.a.model = 'm'\n[context.limits]\n",
	"# mine\nvision = {prefill = true, providers = {a = {model = 'm'}}}\n\"browser\" . 'headless' = false\n",
	"# mine\n[vision.providers]\na = {model = 'm'}\n'b c' = {model = \"\"\"\nn\"\"\"}\n",
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAnEditChangesOnlyWhatDiffers(t *testing.T) {
	path := write(t, "# mine\n[server]\nport   = 1 # why\n\n# sites\n[browser]\nupload_roots = ['~/up']\n\n[nodes.old]\nkind = 'vision'\nendpoint_url = 'https://a.example'\n")
	_, err := config.Edit(path, func(c *config.Config) {
		c.Server.Port = 2
		c.Browser.DenySites = []string{"a.example", "b.example"}
		c.Vision.Providers["local"] = config.Provider{Model: "small"}
		delete(c.Nodes, "old")
	})
	want := "# mine\n[server]\nport   = 2 # why\n\n# sites\n[browser]\nupload_roots = ['~/up']\ndeny_sites = [\"a.example\", \"b.example\"]\n\n[vision.providers.local]\nmodel = \"small\"\n"
	if got := read(t, path); err != nil || got != want {
		t.Errorf("%v; got\n%s\nwant\n%s", err, got, want)
	}
}

func TestARefusedEditLeavesTheFileAlone(t *testing.T) {
	for text, port := range map[string]int{"[server]\nport = 1\n": -1, "[server\n": 2} {
		path := write(t, text)
		if _, err := config.Edit(path, func(c *config.Config) { c.Server.Port = port }); err == nil || read(t, path) != text {
			t.Errorf("%v; the file is now %q", err, read(t, path))
		}
	}
}

func TestAnyEditOfAnyLayoutReadsBack(t *testing.T) {
	path := write(t, "")
	rapid.Check(t, func(r *rapid.T) {
		layout := rapid.SampledFrom(layouts).Draw(r, "layout")
		if err := os.WriteFile(path, []byte(layout), 0o600); err != nil {
			r.Fatal(err)
		}
		var want config.Config
		_, err := config.Edit(path, func(c *config.Config) {
			c.Server.Port = rapid.IntRange(0, 2).Draw(r, "port")
			c.Browser.Headless = rapid.Bool().Draw(r, "headless")
			c.Browser.DenySites = []string{rapid.StringMatching(`[a-z]{1,3}\.example`).Draw(r, "site")}
			c.Vision.ACPProfiles["p"] = config.ACPProfile{Command: "x", Args: []string{rapid.String().Draw(r, "argument")}}
			c.Context.TTLDays = rapid.IntRange(89, 90).Draw(r, "days")
			c.Vision.Provider = rapid.String().Draw(r, "provider")
			names := rapid.SampledFrom([]string{"a", "b c", "d.e"})
			delete(c.Vision.Providers, names.Draw(r, "removed"))
			c.Vision.Providers[names.Draw(r, "added")] = config.Provider{Model: "x", APIKeyEnv: "KEY"}
			want = *c
		})
		got, loadErr := config.Load(path)
		text := read(t, path)
		if err != nil || loadErr != nil || !reflect.DeepEqual(got, want) {
			r.Fatalf("%v, %v; got %+v\nwant %+v\n%s", err, loadErr, got, want, text)
		}
		first, _, _ := strings.Cut(layout, "\n")
		if !strings.HasPrefix(text, first) || (strings.Contains(layout, "\r") && strings.Count(text, "\r\n") != strings.Count(text, "\n")) {
			r.Fatalf("the comment, mark or line endings changed:\n%q", text)
		}
	})
}
