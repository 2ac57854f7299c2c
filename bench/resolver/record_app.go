package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

// An app is an app.json, which bench/apps/README.md describes.
type app struct {
	KeptAside bool
	SignIn    []step
	Pages     []struct {
		Path      string
		Prepare   []step
		Questions []question
	}
	Tasks []task
}

type question struct {
	Purpose, Use string
	Want         string
	Text         json.RawMessage // null, unlike no text at all, is a value that is absent
}

var wantsByUse = map[string]resolve.Want{"fill": resolve.WantText, "select": resolve.WantSelect, "check": resolve.WantCheck, "click": resolve.WantActivate}

func recordApp(ctx context.Context, t *tab, dir string) error {
	origin, stop, err := startApp(ctx, dir)
	if err != nil {
		return err
	}
	defer stop()
	script, err := os.ReadFile(filepath.Join(dir, "app.json"))
	var a app
	if err = errors.Join(err, json.Unmarshal(bytes.ReplaceAll(script, []byte("{{ORIGIN}}"), []byte(origin)), &a)); err != nil {
		return err
	}
	t.set.IsApplication, t.set.KeptAside = true, a.KeptAside
	if err := t.run(ctx, a.SignIn...); err != nil {
		return err
	}
	var failed error
	for _, page := range a.Pages {
		if err := errors.Join(t.visit(ctx, origin+page.Path), t.run(ctx, page.Prepare...)); err != nil {
			failed = errors.Join(failed, err)
			continue
		}
		t.settle(ctx, 700*time.Millisecond)
		for _, q := range page.Questions {
			failed = errors.Join(failed, t.askOnPage(ctx, page.Path, q))
		}
	}
	for _, each := range a.Tasks {
		failed = errors.Join(failed, t.recordTask(ctx, origin, a.SignIn, each))
	}
	return failed
}

func (t *tab) askOnPage(ctx context.Context, path string, q question) error {
	asked, right := corpus.Question{Query: resolve.Query{Want: resolve.WantAny, Purpose: q.Purpose}, Page: path}, label{}
	if q.Text != nil {
		var pattern string
		err := json.Unmarshal(q.Text, &pattern)
		if asked.Query.Want = resolve.WantValue; err == nil && pattern != "" {
			right.text, err = regexp.Compile(pattern)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", q.Purpose, err)
		}
	} else if q.Want != "" {
		right.elements = selected(q.Want)
	}
	if err := t.ask(ctx, asked, right); err != nil || q.Use == "" || q.Text != nil {
		return err
	}
	asked.Query.Want, asked.IsStep = wantsByUse[q.Use], true
	return t.ask(ctx, asked, right)
}
