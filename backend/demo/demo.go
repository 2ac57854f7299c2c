// Package demo shows bobby at work to someone who has no agent yet.
//
// It books a room on a built-in sample site twice, through the same tools that
// an agent calls. Nothing is staged: every line it reports comes from an
// outcome, and it fails unless the site itself received one correct booking.
package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"bobby/backend/wire"
)

// pause lets a person follow the live picture of a paced demo.
const pause = 700 * time.Millisecond

// Demo runs the journey.
type Demo struct {
	// Call runs one tool, as an agent's door would.
	Call func(ctx context.Context, tool string, args json.RawMessage) (wire.Outcome, error)
	// OnStep, if set, hears of each step as it ends, with the run so far.
	OnStep func(wire.DemoRun)
	Paced  bool
}

// Run visits the sample site twice, in separate sessions, so that the second
// visit shows what memory kept from the first. Then it runs that visit as a routine.
func (d Demo) Run(ctx context.Context) (report wire.DemoReport, err error) {
	site, err := StartSite()
	if err != nil {
		return report, err
	}
	defer site.Close()
	report.Runs = []wire.DemoRun{{Title: "First visit"}, {Title: "Second visit, in a new session"}}
	report.Routine.Title = "As a routine"
	if err := d.visit(ctx, site, &report.Runs[0], func(string) error { return nil }); err != nil {
		return report, err
	}
	err = d.visit(ctx, site, &report.Runs[1], func(handle string) error { return d.repeat(ctx, site, &report.Routine, handle) })
	return report, err
}

// visit books one room, and calls then before its session ends.
func (d Demo) visit(ctx context.Context, site *Site, run *wire.DemoRun, then func(handle string) error) (err error) {
	open := step{title: "Open the sample site", tool: "workflow_start", args: `{"profile": "managed-chromium"}`, describe: describeGlance}
	outcome, err := d.take(ctx, run, open, "url", site.URL)
	if outcome.SessionID != "" {
		session := withField(`{}`, "sessionId", outcome.SessionID)
		defer func() {
			_, closeErr := d.Call(context.WithoutCancel(ctx), "session_close", session)
			err = errors.Join(err, closeErr)
		}()
	}
	if err != nil {
		return err
	}
	handle := outcome.WorkflowHandle
	for _, next := range journey {
		if outcome, err = d.take(ctx, run, next, "workflowHandle", handle); err != nil {
			return err
		}
	}
	if err := checkBookings(site.takeBookings(), wantedForm, extracted(outcome)); err != nil {
		return err
	}
	return then(handle)
}

// take runs one step, with one more argument, and records it.
func (d Demo) take(ctx context.Context, run *wire.DemoRun, s step, field, value string) (wire.Outcome, error) {
	began := time.Now()
	outcome, err := d.Call(ctx, s.tool, withField(s.args, field, value))
	elapsed := time.Since(began).Milliseconds()
	switch {
	case err != nil:
		return outcome, err
	case outcome.Error != nil && outcome.Error.Code != s.refusal:
		return outcome, fmt.Errorf("the demo stopped at %s: %w", s.tool, outcome.Error)
	case outcome.Error == nil && s.refusal != "":
		return outcome, fmt.Errorf("the demo stopped at %s, which should have refused with %s", s.tool, s.refusal)
	}
	run.DurationMs += elapsed
	run.Steps = append(run.Steps, wire.DemoStep{
		Title: s.title, Tool: s.tool, Status: outcome.Status, Detail: s.describe(outcome), DurationMs: elapsed,
	})
	if d.OnStep != nil {
		d.OnStep(*run)
	}
	if d.Paced {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return outcome, ctx.Err()
}

// withField adds a member to one of the journey's JSON objects.
func withField(object, name, value string) json.RawMessage {
	var members map[string]any
	if err := json.Unmarshal([]byte(object), &members); err != nil {
		panic("demo: a step's arguments are not JSON: " + err.Error())
	}
	members[name] = value
	args, _ := json.Marshal(members) // it was JSON a moment ago
	return args
}

func checkBookings(bookings []booking, wanted url.Values, reference string) error {
	switch {
	case len(bookings) != 1:
		return fmt.Errorf("the sample site received %d bookings instead of one", len(bookings))
	case bookings[0].form.Encode() != wanted.Encode():
		return errors.New("the sample site received other values than were typed")
	case bookings[0].reference != reference:
		return errors.New("the reference that was read is not the one that the sample site gave")
	}
	return nil
}
