// Package batch runs a routine once for each row of a spreadsheet, and never twice.
//
// A row is known by a keyed digest of its values, wherever it stands in whichever
// file. That digest is on disk before the row's first submit, so after any crash the
// row is completed, failed with nothing stored, or flagged. No value is stored.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"bobby/backend/routine"
	"bobby/backend/wire"
)

// mostFailuresInARow ends a batch, since the site or the routine is then at fault, and not the rows.
const mostFailuresInARow = 5

// Runner is the runtime.
type Runner interface {
	// Run runs the routine once, as a workflow whose id is the try's scope.
	Run(ctx context.Context, try *Try, values wire.RoutineInputs) wire.Outcome
	// Settled is completed or failed if a verdict on a workflow's submits has settled its row, and else "".
	Settled(workflowID string) wire.Status
}

// Batch is one run over one file. Only one may use a record at a time.
type Batch struct {
	wire.BatchRun
	Routine    *routine.Routine
	RecordFile string
	Runner     Runner

	fromFile, names []string
	jobs            []*job
	record          *record
	results         *results

	mu       sync.Mutex
	report   wire.BatchReport
	own      wire.RoutineResult
	failures int // in a row
}

// Try is one run of one row.
type Try struct {
	id, row string
	record  *record
	sent    bool
}

// Scope is unique to the try.
func (t *Try) Scope() string { return t.id }

// Sending puts on disk that the row may be submitted from now on.
func (t *Try) Sending() error {
	if err := t.record.add(line{Try: t.id, Row: t.row, Status: sending}, true); err != nil {
		return wire.Fail(wire.ResourceExhausted, "the record of entered rows cannot be written, so nothing was sent: %v", err).WithRepair("free some disk space")
	}
	t.sent = true
	return nil
}

// Run checks the whole file, then enters its rows until they are done or ctx ends. An error means that none was run.
func (b *Batch) Run(ctx context.Context) (wire.BatchReport, error) {
	refuse := func(path string, err error) (wire.BatchReport, error) {
		if _, isFailure := errors.AsType[*wire.Failure](err); !isFailure {
			err = wire.Fail(wire.InvalidRequest, "%s: %v", path, err).WithRepair("no row was run")
		}
		return wire.BatchReport{}, err
	}
	unwritable := b.placeResults()
	if err := b.readJobs(); err != nil {
		return refuse(b.File, err)
	} else if unwritable != nil {
		return refuse(b.Out, unwritable)
	}
	var err error
	if b.record, err = openRecord(b.RecordFile, b.names); err != nil {
		return refuse(b.File, err)
	}
	b.settleEarlier()
	b.results.carryOver(b.jobs, b.fromFile)
	if err := b.results.open(b.jobs); err != nil {
		return refuse(b.Out, errors.Join(err, b.record.close()))
	}
	b.enter(ctx, b.pending())
	if err := errors.Join(b.record.close(), b.results.close(b.jobs)); err != nil {
		b.stop("the results could not be written: " + err.Error())
	}
	return b.Progress(), nil
}

// pending counts the settled rows and returns the others. Those that failed before come last, so that they cannot keep the rest from running.
func (b *Batch) pending() []*job {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.report = wire.BatchReport{Rows: len(b.jobs), Out: b.Out}
	var fresh, again []*job
	for _, j := range b.jobs {
		switch {
		case j.status != notRun:
			b.report.Earlier++
			b.count(j)
		case j.failedBefore:
			again = append(again, j)
		default:
			fresh = append(fresh, j)
		}
	}
	return append(fresh, again...)
}

func (b *Batch) enter(ctx context.Context, pending []*job) {
	next := func() (j *job) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if len(pending) > 0 && b.report.Stopped == "" && ctx.Err() == nil {
			j, pending = pending[0], pending[1:]
		}
		return j
	}
	var workers sync.WaitGroup
	for range max(b.Parallel, 1) {
		workers.Go(func() {
			for j := next(); j != nil; j = next() {
				b.run(ctx, j)
			}
		})
	}
	workers.Wait()
	if report := b.Progress(); report.Ended() == report.Rows {
		b.mu.Lock()
		b.report.Stopped = ""
		b.mu.Unlock()
	} else {
		b.stop("it was stopped")
	}
}

func (b *Batch) stop(why string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.report.Stopped = cmp.Or(b.report.Stopped, why)
}

func (b *Batch) run(ctx context.Context, j *job) {
	try := &Try{id: uuid.NewString(), row: b.record.digest(b.Label, b.names, j.values), record: b.record}
	outcome := b.Runner.Run(ctx, try, j.values)
	status := outcome.Status
	if status != wire.StatusCompleted && !try.sent && ctx.Err() != nil {
		return
	}
	recorded := status
	if status != wire.StatusCompleted && (!try.sent || status != wire.StatusNeedsReconciliation) {
		// A doubt about a sign-in is no doubt about the row.
		if recorded = wire.StatusFailed; status == wire.StatusNeedsReconciliation {
			status = wire.StatusFailed
		}
	}
	err := b.record.add(line{Try: try.id, Row: try.row, Status: recorded}, false)

	b.mu.Lock()
	defer b.mu.Unlock()
	j.end(status, outcome, try.id)
	b.count(j)
	b.own.Add(status)
	for _, healed := range wire.EvidenceOf[wire.Healed](outcome.Evidence) {
		if len(b.report.Healed) < mostProblems && !slices.Contains(b.report.Healed, healed) {
			b.report.Healed = append(b.report.Healed, healed)
		}
	}
	if b.failures++; status == wire.StatusCompleted {
		b.failures = 0
	} else if b.failures == mostFailuresInARow {
		b.report.Stopped = fmt.Sprintf("%d rows in a row did not complete", mostFailuresInARow)
	}
	if err = errors.Join(err, b.results.add(j)); err != nil {
		b.report.Stopped = "a result could not be written: " + err.Error()
	}
}

func (j *job) end(status wire.Status, outcome wire.Outcome, workflowID string) {
	j.status, j.extracted = status, map[string]string{}
	var unread []string
	for _, step := range outcome.Steps {
		for _, field := range wire.EvidenceOf[wire.Extraction](step.Evidence) {
			if field.Value == nil {
				unread = append(unread, field.Field)
			} else {
				j.extracted[field.Field] = *field.Value
			}
		}
	}
	switch {
	case status == wire.StatusNeedsReconciliation:
		j.problem = doubt(outcome.Error.Message, workflowID)
	case outcome.Error != nil:
		j.problem = outcome.Error.Message + rejections(outcome)
	case len(unread) > 0:
		j.problem = "could not read " + strings.Join(unread, ", ")
	}
}

// rejections are what the page said was wrong with the fields.
func rejections(outcome wire.Outcome) string {
	var said strings.Builder
	for _, step := range outcome.Steps {
		for _, validation := range wire.EvidenceOf[wire.FormValidation](step.Evidence) {
			for _, issue := range validation.Issues {
				fmt.Fprintf(&said, "; %s: %s", issue.AccessibleName, cmp.Or(issue.Validity.Message, "not accepted"))
			}
		}
	}
	return said.String()
}

func (b *Batch) count(j *job) {
	if b.report.Add(j.status); j.status != wire.StatusCompleted && len(b.report.Problems) < mostProblems {
		b.report.Problems = append(b.report.Problems, wire.RowProblem{Line: j.line, Status: j.status, Message: j.problem})
	}
}

// Progress is the report so far. It has no rows until the file has been checked.
func (b *Batch) Progress() wire.BatchReport {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.report
}

// Result counts the rows that this run itself ran.
func (b *Batch) Result() wire.RoutineResult {
	b.mu.Lock()
	defer b.mu.Unlock()
	return wire.RoutineResult{Batch: true, RoutineCounts: b.own.RoutineCounts, Healed: len(b.report.Healed)}
}
