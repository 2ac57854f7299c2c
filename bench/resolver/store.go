package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"bobby/backend/resolve"
	"bobby/backend/resolve/corpus"
)

const testdata = "backend/resolve/testdata"

func save(set *corpus.Set) error {
	fmt.Printf("%s: %d questions on %d views\n", set.Name, len(set.Questions), len(set.Views))
	encoded, err := json.Marshal(set)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(*corpusDir, 0o750); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(*corpusDir, set.Name+".json"), encoded, 0o600)
}

func readJSON(path string, into any) error {
	encoded, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}

// load reads the recordings, and adds the wording list, which needs no browser.
func load() ([]*corpus.Set, error) {
	files, _ := filepath.Glob(filepath.Join(*corpusDir, "*.json"))
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no recording; run `resolver record` first", *corpusDir)
	}
	var sets []*corpus.Set
	for _, file := range files {
		set := &corpus.Set{}
		if err := readJSON(file, set); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, view := range set.Views {
			resolve.Link(view.Candidates, view.Layouts...)
		}
		sets = append(sets, set)
	}
	wording, err := wordingSet()
	return append(sets, wording), err
}

func wordingSet() (*corpus.Set, error) {
	script, err := os.ReadFile(filepath.Join(testdata, "wording.list"))
	set := &corpus.Set{Name: "wording"}
	for _, line := range corpus.ParseScript(string(script)) {
		q := corpus.Question{Query: line.Query, Page: line.Names, View: len(set.Views), Absent: line.Outcome == "notFound"}
		view := corpus.ViewOf(corpus.Controls(line.Query.Want, line.Names))
		for _, c := range view.Candidates {
			if c.Name == line.Outcome {
				q.Right = append(q.Right, c.Ref)
			}
		}
		if q.Absent || q.Right != nil {
			set.Views, set.Questions = append(set.Views, view), append(set.Questions, q)
		}
	}
	return set, err
}
