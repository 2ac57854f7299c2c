package batch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bobby/backend/routine"
	"bobby/backend/wire"
)

const mostProblems = 10

// job is one row.
type job struct {
	row
	values wire.RoutineInputs
	// failedBefore means that an earlier run failed on these very values.
	failedBefore bool

	status    wire.Status
	problem   string
	extracted map[string]string
}

// readJobs checks the header and every row.
func (b *Batch) readJobs() error {
	shared, err := b.Routine.Named(b.Inputs)
	if err != nil {
		return err
	}
	b.fromFile = slices.DeleteFunc(b.Routine.InputNames(), func(name string) bool { _, isShared := shared[name]; return isShared })
	if len(b.fromFile) == 0 {
		return errors.New("the routine has no input left for its columns to fill")
	}
	b.names = identifying(b.Routine, b.fromFile)
	text, err := readText(b.File)
	if err != nil {
		return err
	}
	t, err := parseTable(text, b.fromFile)
	if err != nil {
		return err
	}
	for name := range shared {
		if t.column(name) >= 0 {
			return fmt.Errorf("it has a column %s, which is also given for every row; leave one out", name)
		}
	}
	if len(t.rows) == 0 {
		return errors.New("it has no rows under its header")
	}
	b.results = &results{path: b.Out, columns: t.header, extracted: b.Routine.Extracted()}
	if own := len(t.header) - len(b.results.extracted) - 2; isResults(t.header, b.results.extracted) && !slices.ContainsFunc(b.fromFile, func(name string) bool { return t.column(name) >= own }) {
		// A results file that was mended serves as the input.
		b.results.columns = t.header[:own]
		for i, r := range t.rows {
			for column := range own {
				r.cells[column] = asTyped(r.cells[column])
			}
			t.rows[i].cells = r.cells[:own]
		}
	}
	return b.checkRows(t, shared)
}

func (b *Batch) checkRows(t table, shared wire.RoutineInputs) error {
	var problems []string
	firstWith := map[string]*job{}
	for _, r := range t.rows {
		j := &job{row: r, values: maps.Clone(shared), status: notRun}
		for _, name := range b.fromFile {
			j.values[name] = r.cells[t.column(name)]
		}
		b.jobs = append(b.jobs, j)
		identity := identityOf(b.Label, b.names, j.values)
		first := cmp.Or(firstWith[identity], j)
		firstWith[identity] = first
		if !slices.ContainsFunc(b.fromFile, func(name string) bool { return j.values[name] != "" }) {
			problems = append(problems, fmt.Sprintf("line %d has no value for any input; complete it or remove it", r.line))
		} else if _, err := b.Routine.Plan(j.values); err != nil {
			problems = append(problems, fmt.Sprintf("line %d: %s", r.line, wire.FailureOf(err).Message))
		} else if identityOf("", b.fromFile, first.values) != identityOf("", b.fromFile, j.values) {
			problems = append(problems, fmt.Sprintf("lines %d and %d differ only in a password, code or card number, of which bobby keeps no trace; "+
				"run them from separate files, each with its own --batch LABEL", first.line, r.line))
		}
		if len(problems) == mostProblems {
			break
		}
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(problems, "\n"))
	}
	return nil
}

// placeResults refuses a results file that would take the place of something else.
func (b *Batch) placeResults() error {
	b.Out = cmp.Or(b.Out, strings.TrimSuffix(b.File, filepath.Ext(b.File))+".results.csv")
	out, err := os.Stat(b.Out)
	if err != nil {
		_, err = os.Stat(filepath.Dir(b.Out))
		return errors.Unwrap(err)
	}
	if in, err := os.Stat(b.File); !out.Mode().IsRegular() || err == nil && os.SameFile(in, out) {
		return errors.New("it must be a plain file other than the input")
	}
	return nil
}

// identifying are the inputs that a row is known by. A password may change while the row stays the same.
func identifying(r *routine.Routine, fromFile []string) []string {
	names := []string{}
	for _, input := range r.Inputs {
		if !input.Sensitive || slices.Contains(fromFile, input.Name) && len(fromFile) == 1 {
			names = append(names, input.Name)
		}
	}
	slices.Sort(names)
	return names
}

// settleEarlier gives the rows that earlier runs completed, or may have sent, their status.
func (b *Batch) settleEarlier() {
	statusOf := func(try line) wire.Status {
		if try.Status == wire.StatusCompleted || try.Status == wire.StatusFailed {
			return try.Status
		}
		return cmp.Or(b.Runner.Settled(try.Try), wire.StatusNeedsReconciliation)
	}
	for _, status := range []wire.Status{wire.StatusCompleted, wire.StatusNeedsReconciliation, wire.StatusFailed} {
		for _, j := range b.jobs {
			if j.status != notRun {
				continue
			}
			try, found := b.record.claim(b.Label, j.values, func(try line) bool { return statusOf(try) == status })
			switch {
			case !found:
			case status == wire.StatusFailed:
				j.failedBefore = true
			default:
				if j.status = status; status != wire.StatusCompleted {
					j.problem = doubt("an earlier run may have submitted it", try.Try)
				}
				// The journal forgets a verdict after a week.
				if status == wire.StatusCompleted && try.Status != status {
					try.Status = status
					_ = b.record.add(try, false) // without it the row is flagged again, and still not sent
				}
			}
		}
	}
}

func doubt(cause, workflowID string) string {
	return cause + "; it is not sent again: check on the site (workflow " + workflowID + ")"
}
