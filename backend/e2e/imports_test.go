package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers are the folders of backend/, lowest first. A package may import only
// from its own folder and from lower layers.
var layers = [][]string{
	{"wire", "disk", "tomledit", "sheet", "site"},
	{"auth", "desktopenv", "config", "likeness", "rows", "redact", "resolve", "verify"},
	{"secret", "journal", "history", "browser"},
	{"memory", "routine", "profile", "vision", "hosts", "submits", "widget"},
	{"intent", "doctor", "demo"},
	{"runtime"},
	{"owner"},
	{"api"},
	{"client", "daemon"},
	{"desktop"},
	{"cli"},
	{"e2e"},
}

// confined are the imports that only some paths may have.
var confined = []struct {
	imports, only []string
	why           string
}{
	{
		[]string{"github.com/wailsapp/", "github.com/getlantern/systray", "fyne.io/systray"},
		[]string{"backend/desktop/", "app"}, "the runtime must build and start without a window",
	},
	{
		[]string{"github.com/go-rod/", "bobby/backend/browser/chromium", "bobby/backend/browser/firefox"},
		[]string{"backend/browser/", "backend/profile/"}, "nothing above the drivers may depend on the engine",
	},
	{[]string{"github.com/dgraph-io/badger"}, []string{"backend/memory/"}, "only memory knows how it is stored"},
	{[]string{"github.com/zalando/go-keyring"}, []string{"backend/secret/"}, "the keyring needs the bus check and timeout that secret adds"},
	{
		[]string{"github.com/modelcontextprotocol/"},
		[]string{"backend/api/mcpserver/", "backend/client/bridge/"}, "a door's protocol stays in the door",
	},
}

func layerOf(path string) (folder string, level int) {
	folder, _, _ = strings.Cut(strings.TrimPrefix(path, "backend/"), "/")
	return folder, slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) })
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func TestImportsPointDown(t *testing.T) {
	for file, imports := range productImports(t) {
		from, level := layerOf(file)
		if !strings.HasPrefix(file, "backend/") {
			level = len(layers)
		} else if level < 0 {
			t.Errorf("backend/%s has no layer: give it one", from)
		}
		for _, imported := range imports {
			if own, isOwn := strings.CutPrefix(imported, "bobby/"); isOwn {
				if to, below := layerOf(own); to != from && below >= level {
					t.Errorf("%s imports %s, which is not below it", file, imported)
				}
			}
			for _, rule := range confined {
				if hasAnyPrefix(imported, rule.imports) && !hasAnyPrefix(file, rule.only) {
					t.Errorf("%s imports %s, but %s", file, imported, rule.why)
				}
			}
		}
	}
}

// productImports reads every Go file but the tests, whatever its build tags.
func productImports(t *testing.T) map[string][]string {
	root := filepath.Join("..", "..")
	all := map[string][]string{}
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git"):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		file := strings.TrimPrefix(filepath.ToSlash(path), "../../")
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			all[file] = append(all[file], imported)
		}
		return nil
	}))
	if len(all["main.go"]) == 0 {
		t.Fatal("the project's files were not found")
	}
	return all
}
