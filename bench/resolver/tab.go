package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent"
	"bobby/backend/intent/steps"
	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

const (
	patience = 60 * time.Second
	mark     = "corpus-mark" // no data attribute, which the resolver would read
)

// A tab records the questions of one set.
type tab struct {
	set     *corpus.Set
	views   map[[sha256.Size]byte]int
	engine  driver.Browser
	scratch string

	context driver.Context
	raw     driver.Page
	page    *browser.Page
}

// reopen starts afresh, with no cookies.
func (t *tab) reopen(ctx context.Context) (err error) {
	t.close(ctx)
	if t.context, err = t.engine.NewContext(ctx, driver.ContextOptions{Isolated: true, DownloadDir: t.scratch}); err != nil {
		return err
	}
	if t.raw, err = t.context.NewPage(ctx); err == nil {
		t.page = browser.NewPage(t.raw, browser.Options{DownloadDir: t.scratch})
	}
	return err
}

func (t *tab) close(ctx context.Context) {
	if t.context != nil {
		_ = t.context.Close(ctx)
	}
}

// A step is a tool call, or an expression to wait for.
type step struct {
	Tool     string
	Args     json.RawMessage
	Until    string
	Fallback []step
}

func (t *tab) run(ctx context.Context, steps ...step) error {
	for _, s := range steps {
		if err := t.runOne(ctx, s); err != nil {
			return fmt.Errorf("%s %s%s: %w", s.Tool, s.Args, s.Until, err)
		}
	}
	return nil
}

func (t *tab) runOne(ctx context.Context, s step) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if s.Until != "" {
		for ctx.Err() == nil {
			if value, _ := t.raw.Evaluate(ctx, "(async () => ("+s.Until+"\n))()"); string(value) == "true" {
				return nil
			}
			time.Sleep(100 * time.Millisecond)
		}
		return ctx.Err()
	}
	call, err := wire.DecodeCall(s.Tool, s.Args)
	if err != nil {
		return err
	}
	if failure := intent.Run(ctx, steps.Env{Page: t.page, Host: host{uploads: t.scratch}}, call.Input).Failure; failure != nil {
		return failure
	}
	return nil
}

func (t *tab) visit(ctx context.Context, url string) error {
	args, _ := json.Marshal(map[string]string{"url": url})
	return t.run(ctx, step{Tool: "dialog", Args: []byte(`{"action":"accept"}`)}, step{Tool: "navigate", Args: args})
}

// settle waits until the page has not changed for a while, or gives up on one that never rests.
func (t *tab) settle(ctx context.Context, still time.Duration) {
	_, _ = t.raw.Evaluate(ctx, fmt.Sprintf(`new Promise((done) => {
		let timer = setTimeout(done, %[1]d);
		new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(done, %[1]d); }).observe(document, { subtree: true, childList: true });
		setTimeout(done, 8 * %[1]d);
	})`, still.Milliseconds()))
}

// A label says which candidates are right. With neither field, none is.
type label struct {
	// elements is an expression for a list; what is inside them is right too.
	elements string
	text     *regexp.Regexp
}

func selected(selector string) string {
	quoted, _ := json.Marshal(selector)
	return fmt.Sprintf("[...document.querySelectorAll(%s)]", quoted)
}

// ask records what the page offers a query, and which of that is right.
func (t *tab) ask(ctx context.Context, q corpus.Question, right label) error {
	found, err := t.page.Collect(ctx, q.Query)
	if err != nil {
		return err
	}
	q.Absent = right == label{}
	read, isRight := browser.Args{"kind": "attribute", "attribute": mark}, func(_ resolve.Candidate, value string) bool { return value == "1" }
	if right.text != nil {
		read, isRight = browser.Args{"kind": "text"}, func(c resolve.Candidate, value string) bool { return right.text.MatchString(c.Value(value)) }
	} else if !q.Absent {
		if err := t.mark(ctx, right.elements); err != nil {
			return err
		}
	}
	for _, c := range found.Candidates {
		value := c.Text
		if q.Absent {
			break
		} else if right.text == nil || value == "" || len(value) > 150 {
			read["ref"] = c.Ref
			got, _ := browser.Ask[struct{ Value string }](ctx, found.Element(c).Frame, "extract", read)
			value = got.Value
		}
		if isRight(c, value) || c.Sensitive && right.text == nil && t.isMarked(ctx, c) {
			q.Right = append(q.Right, c.Ref)
		}
	}
	return t.keep(q, corpus.ViewOf(found.Candidates))
}

func (t *tab) mark(ctx context.Context, elements string) error {
	count, err := t.raw.Evaluate(ctx, fmt.Sprintf(`(() => {
		const inside = (each) => [each, ...[...each.children, ...(each.shadowRoot?.children ?? [])].flatMap(inside)];
		for (const old of window.corpusMarked ?? []) old.removeAttribute("%[1]s");
		window.corpusMarked = %[2]s.flatMap(inside);
		return window.corpusMarked.map((each) => each.setAttribute("%[1]s", "1")).length;
	})()`, mark, elements))
	if err == nil && string(count) == "0" {
		err = fmt.Errorf("nothing on the page is %s", elements)
	}
	return err
}

// isMarked is for the fields that give nothing to an extraction.
func (t *tab) isMarked(ctx context.Context, c resolve.Candidate) bool {
	marked, _ := t.page.Collect(ctx, resolve.Query{Want: resolve.WantAny, Hints: wire.Target{CSS: "[" + mark + "]"}})
	for _, each := range marked.Candidates {
		if each.Ref == c.Ref {
			return true
		}
	}
	return false
}

func (t *tab) keep(q corpus.Question, view corpus.View) error {
	encoded, err := json.Marshal(view)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(encoded)
	if _, known := t.views[sum]; !known {
		t.views[sum], t.set.Views = len(t.set.Views), append(t.set.Views, view)
	}
	q.View = t.views[sum]
	t.set.Questions = append(t.set.Questions, q)
	return nil
}

// host allows everything, as the pages are the recorder's own.
type host struct {
	steps.Host
	uploads string
}

func (host) BeforeActivation(context.Context, submits.Activation) error { return nil }
func (host) CheckURL(string) error                                      { return nil }
func (host) Conceal(string)                                             {}
func (host) Scrub(text string) string                                   { return text }
func (host) MayDownload() bool                                          { return true }

func (h host) UploadPath(string) (string, error) {
	path := filepath.Join(h.uploads, "sample.txt")
	return path, os.WriteFile(path, []byte("sample upload\n"), 0o600)
}
