package owner

import (
	"context"

	"bobby/backend/journal"
	"bobby/backend/routine"
	"bobby/backend/routine/batch"
	"bobby/backend/wire"
)

type runningBatch struct {
	*batch.Batch
	stop context.CancelFunc
	done chan struct{}
}

func (o *Routines) running(key routine.Key) *runningBatch {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.batches[key]
}

// BatchRun serves wire.OpBatchRun. A routine has one batch at a time, so a second waits for the first.
func (o *Routines) BatchRun(ctx context.Context, request wire.BatchRun) (wire.BatchReport, error) {
	store := o.rt.Routines()
	key, err := store.FindAny(request.ID)
	if err != nil {
		return wire.BatchReport{}, err
	}
	r, err := store.Load(key)
	if err != nil {
		return wire.BatchReport{}, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	runner := rowRunner{o, key, request.Profile}
	b := &runningBatch{&batch.Batch{BatchRun: request, Routine: r, RecordFile: store.RowsFile(key), Runner: runner}, stop, make(chan struct{})}
	if err := o.begin(ctx, key, b); err != nil {
		return wire.BatchReport{}, err
	}
	defer func() {
		o.mu.Lock()
		delete(o.batches, key)
		o.mu.Unlock()
		close(b.done)
		o.rt.Touch()
	}()
	report, err := b.Run(ctx)
	if result := b.Result(); result.RoutineCounts != (wire.RoutineCounts{}) {
		if err := store.AddResult(key, result); err != nil {
			o.rt.Log().Error("cannot count a batch", "error", err)
		}
	}
	return report, err
}

func (o *Routines) begin(ctx context.Context, key routine.Key, b *runningBatch) error {
	for {
		o.mu.Lock()
		earlier := o.batches[key]
		if earlier == nil {
			o.batches[key] = b
		}
		o.mu.Unlock()
		if earlier == nil {
			return nil
		}
		select {
		case <-earlier.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// BatchProgress serves wire.OpBatchProgress. With no batch running, the report has no rows.
func (o *Routines) BatchProgress(_ context.Context, ref wire.RoutineRef) (wire.BatchReport, error) {
	key, err := o.rt.Routines().FindAny(ref.ID)
	if b := o.running(key); b != nil {
		return b.Progress(), nil
	}
	return wire.BatchReport{}, err
}

// BatchStop serves wire.OpBatchStop. Rows that have begun to submit are finished.
func (o *Routines) BatchStop(_ context.Context, ref wire.RoutineRef) (wire.None, error) {
	key, err := o.rt.Routines().FindAny(ref.ID)
	if b := o.running(key); b != nil {
		b.stop()
	}
	return wire.None{}, err
}

// rowRunner is the batch.Runner of one routine.
type rowRunner struct {
	*Routines
	key     routine.Key
	profile string
}

func (r rowRunner) Run(ctx context.Context, try *batch.Try, values wire.RoutineInputs) wire.Outcome {
	defer r.rt.Touch()
	call := wire.CallOf(&wire.RoutineRun{Name: r.key.Name, Inputs: values, Profile: r.profile})
	call.WorkflowID = try.Scope()
	outcome, err := r.execute(ctx, r.key, try, call)
	if err != nil {
		return wire.Refused(err)
	}
	return outcome
}

// Settled reads the owner's verdict. It speaks for the row only if its submit was the routine's only one.
func (r rowRunner) Settled(workflowID string) wire.Status {
	saved, err := r.rt.Routines().Load(r.key)
	if err != nil || saved.Submits() != 1 {
		return ""
	}
	entries := r.rt.Submits().NewCall(r.key.Agent).Select(func(e journal.Entry) bool { return e.WorkflowID == workflowID && e.Boundary })
	if len(entries) == 0 {
		return ""
	}
	return map[wire.Verdict]wire.Status{wire.TookEffect: wire.StatusCompleted, wire.NoEffect: wire.StatusFailed}[entries[len(entries)-1].Verdict]
}
