package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

// show serves one page on loopback, with no scripts or outside files, and opens it.
func (t *tab) show(ctx context.Context, html string) error {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'")
		_, _ = w.Write([]byte(html))
	}))
	defer site.Close()
	return t.visit(ctx, site.URL)
}

// recordTestPages records the pages and scripts that the resolver's tests use.
func recordTestPages(ctx context.Context, t *tab) error {
	scripts, _ := filepath.Glob(filepath.Join(testdata, "*.txt"))
	for _, file := range scripts {
		script, scriptErr := os.ReadFile(file)
		html, pageErr := os.ReadFile(strings.TrimSuffix(file, ".txt") + ".html")
		if err := errors.Join(scriptErr, pageErr, t.show(ctx, string(html))); err != nil {
			return err
		}
		for _, line := range corpus.ParseScript(string(script)) {
			var right label
			if line.Query.Want == resolve.WantDismiss {
				continue // it has no weights
			} else if id, named := strings.CutPrefix(line.Outcome, "#"); named {
				right.elements = selected("[data-is=" + id + "]")
			} else if line.Outcome != "notFound" {
				continue
			}
			if err := t.ask(ctx, corpus.Question{Query: line.Query, Page: filepath.Base(file)}, right); err != nil {
				fmt.Println("left out:", err) // inside a shadow root
			}
		}
	}
	return nil
}

// recordForms records a gzipped list of pages, each followed by its questions.
func recordForms(ctx context.Context, t *tab) error {
	file, err := os.Open(filepath.Join(*acceptance, "forms/dev.jsonl.gz"))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var line struct {
			Kind, Page, HTML, Purpose, Action, Value string
			Answer                                   []int
		}
		if err := lines.Decode(&line); err != nil {
			return err
		}
		if line.Kind == "page" {
			err = t.show(ctx, line.HTML)
		} else {
			q, right := resolve.Query{Want: resolve.WantText, Purpose: line.Purpose}, label{}
			if line.Action == "selectOne" {
				q.Want, q.Options = resolve.WantSelect, []string{line.Value}
			}
			if indices, _ := json.Marshal(line.Answer); len(line.Answer) > 0 {
				right.elements = fmt.Sprintf(`%s.map((at) => document.querySelectorAll("input,select,textarea")[at])`, indices)
			}
			err = t.ask(ctx, corpus.Question{Query: q, Page: line.Page}, right)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
