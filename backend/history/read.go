package history

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"bobby/backend/site"
	"bobby/backend/wire"
)

// Read returns one page of rows, newest first.
func (s *Store) Read(query wire.HistoryQuery) (wire.History, error) {
	wanted, err := compile(query.HistoryFilter)
	if err != nil {
		return wire.History{}, err
	}
	page := wire.History{Rows: []wire.HistoryRow{}, Days: s.days()}
	cutoff := s.cutoff()
	isOlder := func(id int64) bool { return query.Before == 0 || id < query.Before }
	s.eachSegment(func(g *segment) bool {
		if !isOlder(g.firstID) {
			return true
		}
		lines, _ := g.lines() // its summary reports a file that cannot be read
		for _, line := range slices.Backward(lines) {
			if !wanted.mayMatch(line) || !isOlder(idOf(line)) {
				continue
			}
			if row, ok := decode(line); ok && row.Time.After(cutoff) && wanted.searchFinds(row) {
				if page.More = len(page.Rows) == query.Limit; page.More {
					return false
				}
				page.Rows = append(page.Rows, row)
			}
		}
		return true
	})
	s.describe(&page)
	return page, nil
}

// describe adds what holds for the whole history.
func (s *Store) describe(page *wire.History) {
	agents, sites := map[string]bool{}, map[string]bool{}
	s.eachSegment(func(g *segment) bool {
		summary := g.summarize()
		maps.Copy(agents, summary.agents)
		maps.Copy(sites, summary.sites)
		if summary.problem != "" {
			page.Problems = append(page.Problems, summary.problem)
		}
		return true
	})
	delete(sites, "")
	page.Agents, page.Sites = slices.Sorted(maps.Keys(agents)), slices.Sorted(maps.Keys(sites))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writeFault != nil {
		page.Problems = append(page.Problems, "the last command could not be recorded: "+s.writeFault.Error())
	}
}

// filter is a wire.HistoryFilter, ready for use.
type filter struct {
	wire.HistoryFilter
	sites []string
	words []string
}

func compile(given wire.HistoryFilter) (filter, error) {
	f := filter{HistoryFilter: given, sites: site.Keys(given.Site), words: strings.Fields(strings.ToLower(given.Search))}
	if given.Site != "" && f.sites == nil {
		return f, wire.Invalid("site", "is not a domain, or an http or https URL").WithRepair("write it as example.com or https://example.com")
	}
	return f, nil
}

// mayMatch settles all but the search, and rules out most rows for that too.
func (f filter) mayMatch(line []byte) bool {
	is := func(name, want string) bool { return want == "" || string(field(line, name)) == want }
	if !is("agent", f.Agent) || !is("sessionId", f.SessionID) || !f.endedSo(line) ||
		(f.sites != nil && !slices.Contains(f.sites, string(field(line, "site")))) {
		return false
	}
	if len(f.words) == 0 || slices.Contains(f.SearchTools, string(field(line, "tool"))) {
		return true
	}
	lower := bytes.ToLower(line)
	return !slices.ContainsFunc(f.words, func(word string) bool {
		escapedInJSON := strings.ContainsAny(word, `"\`)
		return !escapedInJSON && !bytes.Contains(lower, []byte(word))
	})
}

func (f filter) endedSo(line []byte) bool {
	switch f.Outcome {
	case "":
		return true
	case wire.OutcomeRefused:
		return bytes.Contains(line, []byte(`"refused":true`))
	case wire.OutcomeProblems:
		return wire.Status(field(line, "status")) != wire.StatusCompleted
	default:
		return wire.HistoryOutcome(field(line, "status")) == f.Outcome
	}
}

func (f filter) searchFinds(row wire.HistoryRow) bool {
	if len(f.words) == 0 || slices.Contains(f.SearchTools, row.Tool) {
		return true
	}
	texts := []string{row.Agent, row.Tool, row.Site, row.Profile, string(row.Code)}
	for _, text := range Texts(&row) {
		texts = append(texts, *text)
	}
	all := strings.ToLower(strings.Join(texts, "\n"))
	return !slices.ContainsFunc(f.words, func(word string) bool { return !strings.Contains(all, word) })
}

// Texts are the parts of a row that an agent or a page worded.
func Texts(row *wire.HistoryRow) []*string {
	texts := []*string{&row.Purpose, &row.Message}
	for i := range row.Controls {
		texts = append(texts, &row.Controls[i].Name)
	}
	return texts
}
