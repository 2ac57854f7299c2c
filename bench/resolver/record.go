package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/browser/script"
	"bobby/backend/resolve/corpus"
)

type recorder func(context.Context, *tab) error

func sources() map[string]recorder {
	all := map[string]recorder{"pages": recordTestPages}
	scripts, _ := filepath.Glob("bench/apps/*/app.json")
	if *acceptance != "" {
		more, _ := filepath.Glob(filepath.Join(*acceptance, "apps/*/app.json"))
		scripts, all["forms"] = append(scripts, more...), recordForms
	}
	for _, file := range scripts {
		dir := filepath.Dir(file)
		all[filepath.Base(dir)] = func(ctx context.Context, t *tab) error { return recordApp(ctx, t, dir) }
	}
	return all
}

func record(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "resolver-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	launcher := filepath.Join(scratch, "chromium")
	if err := browsertest.Chromium.WriteLauncher(launcher); err != nil {
		return err
	}
	engine, err := browsertest.Chromium.Start(ctx, driver.Options{Executable: launcher, Headless: true, TempDir: scratch, Script: script.Source()})
	if err != nil {
		return err
	}
	defer func() { _ = engine.Close(context.WithoutCancel(ctx)) }()
	var failed error
	for name, recordSet := range sources() {
		if !isWanted(name) || ctx.Err() != nil {
			continue
		}
		t := &tab{set: &corpus.Set{Name: name}, views: map[[sha256.Size]byte]int{}, engine: engine, scratch: scratch}
		err := t.reopen(ctx)
		if err == nil {
			err = recordSet(ctx, t)
		}
		t.close(ctx)
		// What was recorded before a fault is still of use.
		if err = errors.Join(err, save(t.set)); err != nil {
			failed = errors.Join(failed, fmt.Errorf("%s: %w", name, err))
		}
	}
	return failed
}
