package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
	"bobby/backend/wire"
)

// A task's steps have no labels, but each has a fallback that does the same by selectors.
type task struct {
	ID, Path  string
	SignedOut bool
	Steps     []step
}

func (t *tab) recordTask(ctx context.Context, origin string, signIn []step, each task) error {
	if each.SignedOut {
		signIn = nil
	}
	if err := errors.Join(t.reopen(ctx), t.run(ctx, signIn...), t.visit(ctx, origin+each.Path)); err != nil {
		return err
	}
	var before []step
	for _, s := range each.Steps {
		if s.Fallback == nil {
			s.Fallback = []step{s}
		}
		t.settle(ctx, 400*time.Millisecond)
		// A fallback starts over from the page's address, so only its end is this step's.
		own := s.Fallback
		for _, done := range before {
			if len(own) > 0 && own[0].Tool == done.Tool && own[0].Until == done.Until && bytes.Equal(own[0].Args, done.Args) {
				own = own[1:]
			} else if done.Until == "" {
				own = s.Fallback
				break
			}
		}
		fresh := slices.DeleteFunc(slices.Clone(own), func(a step) bool {
			return len(own) == len(s.Fallback) && slices.ContainsFunc(before, func(b step) bool { return a.Tool == b.Tool && bytes.Equal(a.Args, b.Args) })
		})
		for _, asked := range queriesOf(s) {
			if right := asked.labelAmong(fresh); right != "" {
				if err := t.ask(ctx, corpus.Question{Query: asked.Query, Page: each.ID, IsStep: true}, label{elements: right}); err != nil {
					fmt.Println("left out:", err) // only a reload shows it
				}
			}
		}
		if err := t.run(ctx, own...); err != nil {
			return fmt.Errorf("%s: %w", each.ID, err)
		}
		before = s.Fallback
	}
	return nil
}

type stepQuery struct {
	resolve.Query
	text   string // that it types
	inForm bool
}

var wantsByAction = map[wire.ActionKind]resolve.Want{
	wire.SetText: resolve.WantText, wire.SelectOne: resolve.WantSelect, wire.SelectMany: resolve.WantSelect,
	wire.SetChecked: resolve.WantCheck, wire.SetFiles: resolve.WantFile,
}

func queriesOf(s step) []stepQuery {
	type field struct {
		Name, Purpose string
		Value         struct {
			Kind   wire.ActionKind
			Value  string
			Values []string
		}
	}
	var args struct {
		field
		Fields []field
	}
	if json.Unmarshal(s.Args, &args) != nil {
		return nil
	}
	switch s.Tool {
	case "intent_follow":
		return []stepQuery{{Query: resolve.Query{Want: resolve.WantActivate, Purpose: args.Purpose}}}
	case "intent_submit_and_verify":
		return []stepQuery{{Query: resolve.Query{Want: resolve.WantSubmit, Purpose: args.Purpose}}}
	case "intent_fill":
		args.Fields = []field{args.field}
	}
	var queries []stepQuery
	for _, f := range args.Fields {
		q := stepQuery{Query: resolve.Query{Want: wantsByAction[f.Value.Kind], Purpose: f.Purpose, Options: f.Value.Values}, text: f.Value.Value, inForm: f.Name != ""}
		if f.Value.Kind == wire.SelectOne {
			q.Options = []string{f.Value.Value}
		}
		queries = append(queries, q)
	}
	return queries
}

// labelAmong is the element that the fallback typed the same text into, or else the first that it clicked, or a link to where it went.
func (q stepQuery) labelAmong(own []step) string {
	var link string
	for _, s := range own {
		var args struct{ Selector, Text, URL string }
		_ = json.Unmarshal(s.Args, &args)
		switch {
		case s.Tool == "type_text" && args.Selector != "" && q.Want == resolve.WantText && args.Text == q.text,
			s.Tool == "click" && args.Selector != "" && !q.inForm && q.Want != resolve.WantText:
			// A widget is right in all its parts.
			return selected(args.Selector) + `.slice(0, 1).map((each) => each.closest("[role=combobox], :has(> input[type=checkbox])") ?? each.closest("a, button, [tabindex='0']:not(tr, [role=tabpanel], [role=dialog])") ?? each)`
		case s.Tool == "navigate" && q.Want == resolve.WantActivate:
			url, _ := json.Marshal(args.URL)
			link = fmt.Sprintf("[...document.links].filter((each) => each.href === %s && each.href !== location.href)", url)
		}
	}
	return link
}
