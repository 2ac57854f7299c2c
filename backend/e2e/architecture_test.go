package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestTheArchitecturePageNamesRealPaths(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	check(t, err)
	paths := regexp.MustCompile("`([\\w/]+/(?:\\w+\\.\\w+)?)`").FindAllStringSubmatch(string(page), -1)
	if len(paths) == 0 {
		t.Fatal("the page names no paths")
	}
	for _, path := range paths {
		if !slices.ContainsFunc([]string{"..", "../..", "../browser/script/src"}, func(root string) bool {
			_, err := os.Stat(filepath.Join(root, path[1]))
			return err == nil
		}) {
			t.Errorf("docs/architecture.md names %s, which does not exist", path[1])
		}
	}
}
