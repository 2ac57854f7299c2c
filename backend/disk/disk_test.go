package disk_test

import (
	"os"
	"path/filepath"
	"testing"

	"bobby/backend/disk"
)

func TestWriteFileReplacesALinkedFileAndLeavesNothingElse(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfiles", "config"), filepath.Join(dir, "config")
	if err := disk.WriteFile(target, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	if err := disk.WriteFile(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(filepath.Dir(target))
	if string(data) != "new" || info.Mode() != disk.FileMode || len(entries) != 1 {
		t.Errorf("got %q with mode %v, among %v", data, info.Mode(), entries)
	}
}

func TestAFailedWriteLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	taken := filepath.Join(dir, "taken")
	if err := disk.MakeDir(taken); err != nil {
		t.Fatal(err)
	}
	err := disk.WriteFile(taken, []byte("new"))
	if used, _ := disk.Usage(dir); err == nil || used != 0 {
		t.Errorf("%v, with %d bytes left behind", err, used)
	}
}
