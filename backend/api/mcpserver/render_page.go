package mcpserver

import (
	"fmt"
	"strings"

	"bobby/backend/wire"
)

// stillLoading warns of a page that was read before all of it was there.
const stillLoading = "the page is still loading, so this may be only part of it"

func (t *text) contentEvidence(item wire.Evidence) bool {
	switch e := item.(type) {
	case wire.Rows:
		t.rows(e)
	case wire.Changes:
		t.changes(e)
	default:
		return false
	}
	return true
}

var inCell = strings.NewReplacer("\n", `\n`, "|", `\|`)

func (t *text) rows(r wire.Rows) {
	t.say("%d rows%s%s", r.Count, when(!r.More, ", to the end of the list"), when(r.Path != "", ", saved as "+r.Path))
	if strings.Contains(r.Note, `"`) {
		t.quote("rows were left: %s", r.Note)
	} else {
		t.sayIf(r.More, "rows were left: %s", r.Note)
	}
	t.sayIf(r.Repeats > 0, "%d rows came again on a later page, and are given once", r.Repeats)
	if r.Title != "" {
		t.quote("list %q", r.Title)
	}
	header := make([]*string, len(r.Columns))
	for i := range header {
		header[i] = &r.Columns[i]
	}
	for _, row := range append([][]*string{header}, r.Rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cell != nil {
				cells[i] = inCell.Replace(*cell)
			}
		}
		t.quote("%s", strings.Join(cells, " | "))
	}
}

func (t *text) changes(c wire.Changes) {
	t.sayIf(c.State != "", "it is now %s", c.State)
	t.sayIf(c.Gone > 0, "%d controls went out of view", c.Gone)
	if len(c.Controls)+len(c.Text) == 0 {
		t.sayIf(c.State == "" && c.Gone == 0, "nothing new came into view")
		return
	}
	t.quote("came into view%s:", when(c.More > 0, fmt.Sprintf(" (and %d more)", c.More)))
	for _, line := range c.Text {
		t.quote(" %q", line)
	}
	t.controls(1, c.Controls)
}

// shortest names an element by role and name where those are enough, and otherwise by its ref too.
func shortest(target wire.Target, ref string) wire.Target {
	plain := wire.Target{Role: target.Role, AccessibleName: target.AccessibleName}
	if ref == "" || plain.AccessibleName != "" && plain.String() == target.String() {
		return target
	}
	plain.Ref = ref
	return plain
}
