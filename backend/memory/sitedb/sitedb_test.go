package sitedb_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"bobby/backend/disk"
	"bobby/backend/memory/sitedb"
)

const site = "https://shop.example"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *sitedb.DB {
	t.Helper()
	db, err := sitedb.Open(dir, disk.Free)
	must(t, err)
	return db
}

func revision(n uint64, body []byte) sitedb.Document {
	return sitedb.Document{Summary: sitedb.Summary{Site: site, Revision: n, Bytes: len(body)}, Body: body}
}

func TestOldRevisionsOfALargeSiteDoNotPileUp(t *testing.T) {
	dir := t.TempDir()
	db := open(t, dir)
	const revisions = 60
	for n := range uint64(revisions) {
		must(t, db.Put(revision(n+1, bytes.Repeat([]byte("x"), 2<<20))))
	}
	must(t, db.Close())
	db = open(t, dir)
	defer db.Close()
	used, _ := disk.Usage(dir)
	if got, err := db.Get(site); err != nil || got.Revision != revisions || used > 80<<20 {
		t.Errorf("%d MiB are used, and Get: %v", used>>20, err)
	}
}

func TestAByteThatFlipsWhileTheStoreIsOpenIsNotServed(t *testing.T) {
	dir := t.TempDir()
	db := open(t, dir)
	must(t, db.Put(revision(1, []byte("Voucher"))))
	must(t, db.Close())
	db = open(t, dir)
	defer db.Close()
	tables, _ := filepath.Glob(filepath.Join(dir, "*", "*.sst"))
	data, err := os.ReadFile(tables[0])
	must(t, err)
	table, err := os.OpenFile(tables[0], os.O_WRONLY, 0)
	must(t, err)
	_, err = table.WriteAt([]byte("W"), int64(bytes.Index(data, []byte("Voucher"))))
	must(t, errors.Join(err, table.Close()))
	if got, err := db.Get(site); !errors.Is(err, sitedb.ErrUnreadable) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAuditSeesWhatIsStillOnDisk(t *testing.T) {
	dir := t.TempDir()
	db := open(t, dir)
	defer db.Close()
	must(t, db.Put(revision(1, []byte("old"))))
	must(t, db.Put(revision(2, []byte("new"))))
	isNew := func(d sitedb.Document) bool { return string(d.Body) == "new" }
	if sitedb.Audit(dir, []string{site}, isNew) == nil {
		t.Error("it missed an overwritten revision")
	}
	must(t, db.Rewrite(nil))
	must(t, sitedb.Audit(dir, []string{site}, isNew))
	if sitedb.Audit(dir, []string{site}, nil) == nil {
		t.Error("it missed a stored site")
	}
	must(t, db.Rewrite(map[string]*sitedb.Document{site: nil}))
	must(t, sitedb.Audit(dir, []string{site}, nil))
}

func TestOpeningAgainAndAgainAddsNoFiles(t *testing.T) {
	dir := t.TempDir()
	count := func() int {
		must(t, open(t, dir).Close())
		files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
		return len(files)
	}
	count()
	first := count()
	for range 5 {
		count()
	}
	if last := count(); last > first {
		t.Errorf("%d files became %d", first, last)
	}
}
