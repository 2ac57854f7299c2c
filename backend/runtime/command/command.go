// Package command is the path that every call takes: authorize, idempotency,
// journal, act, remember, scrub, record.
package command

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/google/uuid"

	"bobby/backend/auth"
	"bobby/backend/intent/steps"
	"bobby/backend/redact"
	"bobby/backend/runtime/inputs"
	"bobby/backend/runtime/session"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Caller is who makes a call.
type Caller struct {
	Principal auth.Principal
	// Connection, if there is one, takes the caller's sessions with it when it closes.
	Connection *session.Connection
	// Receipt, if there is one, is signed once the reply has been written.
	Receipt *Receipt
	// Row, if there is one, is the row of a batch that the call enters.
	Row Row
}

// Request is one call at a door. A workflow_run makes many commands of it.
type Request struct {
	Caller
	Submits *submits.Call
	// Serve runs the tool of a command that has been admitted.
	Serve func(context.Context, *Command) (wire.Outcome, error)
}

// Command is one tool on its way through the path.
type Command struct {
	*Request
	Runtime *session.Manager
	Call    wire.Call

	id       string
	deadline time.Time // from an envelope
	// IsStep marks a step of workflow_run, which gives one glance, at its end.
	IsStep bool
	// Controls are those that a routine saved for it, and those that it acts on.
	Controls *steps.Recall
	// InRoutine means that it is a step of routine_run.
	InRoutine bool

	// Set once the command's session and page are known.
	Session    *session.Session
	Page       *session.Page
	WorkflowID string
	// Site is where the page was when the command began or activated a control.
	Site string
	// chosen are the controls that it resolved.
	chosen []wire.HistoryControl

	// Record is its way through the ledger of submits.
	Record *submits.Command

	// hasPage means that it holds its page's turn, which it gives up while it waits for the owner.
	hasPage bool
	// waitsUntil ends all those waits, and lookedLate means that it has had its one look after that.
	waitsUntil time.Time
	lookedLate bool
}

// New makes a command of a call.
func New(rt *session.Manager, request *Request, call wire.Call) *Command {
	c := &Command{Request: request, Runtime: rt, Call: call, id: uuid.NewString(), WorkflowID: call.WorkflowID}
	c.Record = request.Submits.NewCommand(c.identity)
	return c
}

// Execute takes the command along the path, and adds its row to the history.
func (c *Command) Execute(ctx context.Context) (wire.Outcome, error) {
	started := time.Now()
	outcome, err := c.admit(ctx)
	c.recordInHistory(started, outcome, err)
	return outcome, err
}

// admit runs the command, if its caller may.
func (c *Command) admit(ctx context.Context) (wire.Outcome, error) {
	if err := c.authorize(); err != nil {
		return wire.Outcome{}, err
	}
	if input, ok := c.Call.Input.(*wire.CommandExecute); ok {
		if err := c.unwrap(input); err != nil {
			return wire.Outcome{}, err
		}
		return c.admit(ctx)
	}
	if c.Call.IdempotencyKey != "" {
		return c.runOnce(ctx)
	}
	return c.run(ctx)
}

func (c *Command) authorize() error {
	if err := c.Runtime.Paused(); err != nil {
		return err
	}
	return c.Principal.Require(c.Call.Needs()...)
}

// unwrap turns the command into the one that its envelope holds.
func (c *Command) unwrap(input *wire.CommandExecute) error {
	envelope := input.Envelope
	call, err := wire.DecodeCommand(envelope.Command.Kind, envelope.Command.Input.Kind, envelope.Command.Input.Input)
	if err != nil {
		return err
	}
	call.Address = wire.Address{
		SessionID: envelope.SessionID, PageID: envelope.PageID, WorkflowID: envelope.WorkflowID,
		IdempotencyKey: c.Call.IdempotencyKey,
	}
	if input.IdempotencyKey != "" {
		call.IdempotencyKey = input.IdempotencyKey
	}
	c.Call, c.id, c.WorkflowID, c.deadline = call, envelope.CommandID, envelope.WorkflowID, envelope.Deadline
	return call.Validate()
}

// run carries the command out, and journals how it ended.
func (c *Command) run(ctx context.Context) (wire.Outcome, error) {
	if !c.deadline.IsZero() && time.Now().After(c.deadline) {
		return wire.Outcome{}, wire.Fail(wire.DeadlineExceeded, "the envelope's deadline has already passed").
			WithRepair("send it again with a later deadline")
	}
	outcome, err := c.guarded(ctx)
	if err != nil {
		return outcome, err
	}
	outcome.Status = outcome.Error.Status()
	outcome.CommandID, outcome.WorkflowID = c.id, c.WorkflowID
	if outcome.Status == wire.StatusNeedsReconciliation && c.Record.Clicked() {
		c.Record.Explain(c.causeOf(outcome.Error))
	}
	c.Record.End(outcome)
	return outcome, nil
}

// guarded keeps a bug in one command from ending every agent's sessions.
func (c *Command) guarded(ctx context.Context) (outcome wire.Outcome, err error) {
	defer func() {
		// What was thrown may quote a value, so only the stack is logged.
		if recover() != nil {
			c.Runtime.Log().Error("a command panicked", "tool", c.Call.Tool.Name, "stack", string(debug.Stack()))
			failure := wire.Fail(wire.Internal, "%s met a bug in bobby", c.Call.Tool.Name).WithRepair("report it, with bobby's log")
			if c.Record.Clicked() {
				failure = failure.AsUnsettled()
			}
			outcome, err = wire.Outcome{Error: failure}, nil
		}
	}()
	return c.Serve(ctx, c)
}

// Completed is the outcome of a command that succeeded.
func Completed(evidence ...wire.Evidence) wire.Outcome { return wire.Outcome{Evidence: evidence} }

// Failed is the outcome of a command that ran; a nil error completes it.
func Failed(err error) wire.Outcome { return wire.Outcome{Error: wire.FailureOf(err)} }

// Row makes a routine_run one row of a batch: it blocks no other, and leaves no session open.
type Row interface {
	// Scope is unique to this try of the row.
	Scope() string
	// Sending is called before the first step that submits. If it fails, that step does not run.
	Sending() error
}

// Scrub makes an outcome fit to leave the runtime.
func (c *Command) Scrub(outcome wire.Outcome) wire.Outcome {
	if outcome.Error != nil {
		// A fill that never found its field has not learnt whether its value is a password.
		var own redact.Values
		for _, text := range inputs.EnteredBy(c.Call.Input).Texts {
			own.AddSecret(text)
		}
		outcome.Error = redact.Deep(outcome.Error, own.Scrub)
	}
	return redact.Deep(outcome, c.Session.ForReply)
}
