package hosts

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestClaudeDesktopFromTheStoreIsFoundInItsPackage(t *testing.T) {
	local := t.TempDir()
	want := filepath.Join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude")
	if err := os.MkdirAll(want, 0o700); err != nil {
		t.Fatal(err)
	}
	all := places{goos: "windows", getenv: func(name string) string { return map[string]string{"LocalAppData": local}[name] }}.hosts()
	if got := all[slices.IndexFunc(all, func(h host) bool { return h.id == "claude-desktop" })].dir; got != want {
		t.Errorf("its folder is %s", got)
	}
}
