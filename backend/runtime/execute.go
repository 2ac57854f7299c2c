package runtime

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/google/uuid"

	"bobby/backend/auth"
	"bobby/backend/intent/steps"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Caller is who makes a call.
type Caller struct {
	Principal auth.Principal
	// Connection, if there is one, takes the caller's sessions with it when it closes.
	Connection *Connection
	// Receipt, if there is one, is signed once the reply has been written.
	Receipt *Receipt
	// Row, if there is one, is the row of a batch that the call enters.
	Row Row
}

// request is one call at a door. A workflow_run makes many commands of it.
type request struct {
	Caller
	submits *submits.Call
	// serve runs the tool of a command that has been admitted.
	serve func(context.Context, *command) (wire.Outcome, error)
}

// command is one tool on its way through the path.
type command struct {
	*request
	rt   *manager
	call wire.Call

	id       string
	deadline time.Time // from an envelope
	// step marks a step of workflow_run, which gives one glance, at its end.
	step bool
	// controls are those that a routine saved for it, and those that it acts on.
	controls *steps.Recall

	// Set once the command's session and page are known.
	session    *session
	page       *page
	workflowID string
	// site is where the page was when the command began or activated a control.
	site string
	// chosen are the controls that it resolved.
	chosen []wire.HistoryControl

	// record is its way through the ledger of submits.
	record *submits.Command

	// hasPage means that it holds its page's turn, which it gives up while it waits for the owner.
	hasPage bool
	// waitsUntil ends all those waits, and lookedLate means that it has had its one look after that.
	waitsUntil time.Time
	lookedLate bool
}

// Execute runs a call. An error means that the call was refused before it ran,
// and is a *wire.Failure; a call that ran has an outcome, whatever its status.
func (rt *Runtime) Execute(ctx context.Context, caller Caller, call wire.Call) (wire.Outcome, error) {
	if err := rt.gate.enter(caller.Principal.Name); err != nil {
		if rt.life.Err() == nil {
			rt.RecordRefusal(caller.Principal, call.Tool.Name, err)
		}
		return wire.Outcome{}, err
	}
	defer rt.gate.leave(caller.Principal.Name)
	running, cancel := until(ctx, rt.life)
	defer cancel()

	request := &request{Caller: caller, submits: rt.submits.NewCall(caller.Principal.Name), serve: dispatch}
	if caller.Row != nil {
		request.submits.Scope = caller.Row.Scope()
	}
	outcome, err := newCommand(rt.manager, request, call).execute(running)
	request.submits.Replied(ctx.Err() == nil, caller.Receipt)
	if err != nil {
		return wire.Outcome{}, wire.FailureOf(err)
	}
	return outcome, nil
}

// newCommand makes a command of a call.
func newCommand(rt *manager, request *request, call wire.Call) *command {
	c := &command{request: request, rt: rt, call: call, id: uuid.NewString(), workflowID: call.WorkflowID}
	c.record = request.submits.NewCommand(c.identity)
	return c
}

func (c *command) execute(ctx context.Context) (wire.Outcome, error) {
	started := time.Now()
	outcome, err := c.admit(ctx)
	c.recordInHistory(started, outcome, err)
	return outcome, err
}

// admit runs the command, if its caller may.
func (c *command) admit(ctx context.Context) (wire.Outcome, error) {
	if err := c.authorize(); err != nil {
		return wire.Outcome{}, err
	}
	if input, ok := c.call.Input.(*wire.CommandExecute); ok {
		if err := c.unwrap(input); err != nil {
			return wire.Outcome{}, err
		}
		return c.admit(ctx)
	}
	if c.call.IdempotencyKey != "" {
		return c.runOnce(ctx)
	}
	return c.run(ctx)
}

func (c *command) authorize() error {
	if err := c.rt.Paused(); err != nil {
		return err
	}
	return c.Principal.Require(c.call.Needs()...)
}

// unwrap turns the command into the one that its envelope holds.
func (c *command) unwrap(input *wire.CommandExecute) error {
	envelope := input.Envelope
	call, err := wire.DecodeCommand(envelope.Command.Kind, envelope.Command.Input.Kind, envelope.Command.Input.Input)
	if err != nil {
		return err
	}
	call.Address = wire.Address{
		SessionID: envelope.SessionID, PageID: envelope.PageID, WorkflowID: envelope.WorkflowID,
		IdempotencyKey: c.call.IdempotencyKey,
	}
	if input.IdempotencyKey != "" {
		call.IdempotencyKey = input.IdempotencyKey
	}
	c.call, c.id, c.workflowID, c.deadline = call, envelope.CommandID, envelope.WorkflowID, envelope.Deadline
	return call.Validate()
}

// run carries the command out, and journals how it ended.
func (c *command) run(ctx context.Context) (wire.Outcome, error) {
	if !c.deadline.IsZero() && time.Now().After(c.deadline) {
		return wire.Outcome{}, wire.Fail(wire.DeadlineExceeded, "the envelope's deadline has already passed").
			WithRepair("send it again with a later deadline")
	}
	outcome, err := c.guarded(ctx)
	if err != nil {
		return outcome, err
	}
	outcome.Status = outcome.Error.Status()
	outcome.CommandID, outcome.WorkflowID = c.id, c.workflowID
	if outcome.Status == wire.StatusNeedsReconciliation && c.record.Clicked() {
		c.record.Explain(c.causeOf(outcome.Error))
	}
	c.record.End(outcome)
	return outcome, nil
}

// guarded keeps a bug in one command from ending every agent's sessions.
func (c *command) guarded(ctx context.Context) (outcome wire.Outcome, err error) {
	defer func() {
		// What was thrown may quote a value, so only the stack is logged.
		if recover() != nil {
			c.rt.log.Error("a command panicked", "tool", c.call.Tool.Name, "stack", string(debug.Stack()))
			failure := wire.Fail(wire.Internal, "%s met a bug in bobby", c.call.Tool.Name).WithRepair("report it, with bobby's log")
			if c.record.Clicked() {
				failure = failure.AsUnsettled()
			}
			outcome, err = wire.Outcome{Error: failure}, nil
		}
	}()
	return c.serve(ctx, c)
}

// dispatch runs the tool of a command.
func dispatch(ctx context.Context, c *command) (wire.Outcome, error) {
	if c.call.Tool.OnPage {
		return c.dispatchOnPage(ctx)
	}
	switch input := c.call.Input.(type) {
	case *wire.WorkflowStart:
		return c.startWorkflow(ctx, input)
	case *wire.SessionCreate:
		return c.createSession(ctx, input)
	case *wire.SessionList:
		return c.listSessions(), nil
	case *wire.SessionClose:
		return c.closeSession(input)
	case *wire.PageOpen:
		return c.openPage(ctx, input)
	case *wire.PageList:
		return c.listPages(ctx, input)
	case *wire.RoutineSave:
		return c.saveRoutine(input)
	case *wire.RoutineRun:
		return c.runRoutine(ctx, input)
	case *wire.RoutineList:
		return c.listRoutines(input), nil
	case *wire.RecoveryStatus:
		return c.recoveryStatus(input)
	case *wire.WorkflowRecover:
		return c.recoverWorkflow(ctx, input)
	case *wire.EventsRead:
		return c.readEvents(ctx, input), nil
	case *wire.SecretListRead:
		return c.listSecrets(), nil
	case *wire.RuntimeInfoRead:
		return c.runtimeInfo(), nil
	default:
		return wire.Outcome{}, wire.Fail(wire.InvalidRequest, "%s is served by an MCP connection itself", c.call.Tool.Name).
			WithRepair("call it over MCP")
	}
}

func (c *command) dispatchOnPage(ctx context.Context) (wire.Outcome, error) {
	if err := c.findPage(); err != nil {
		return wire.Outcome{}, err
	}
	defer c.use()()
	switch input := c.call.Input.(type) {
	case *wire.WorkflowRun:
		return c.runSteps(ctx, input)
	case *wire.OwnerHelp:
		return c.ownerHelp(ctx, input), nil
	case *wire.PageClose:
		return c.closePage(ctx), nil
	case *wire.CheckpointSave:
		return c.saveCheckpoint(input), nil
	default:
		return c.runOnPage(ctx)
	}
}

func (c *command) runtimeInfo() wire.Outcome {
	info := wire.RuntimeInfo{
		Version: c.rt.options.Version, Principal: c.Principal.Name, Capabilities: []string{},
		Vision: c.rt.Switches().Vision, Sessions: len(c.rt.sessionsOf(c.Principal.Name)), Limits: c.rt.limits.published(),
	}
	for _, capability := range c.Principal.Capabilities {
		info.Capabilities = append(info.Capabilities, string(capability))
	}
	if warning := c.rt.submits.Warning(); warning != "" {
		info.Warnings = append(info.Warnings, warning)
	}
	return completed(info)
}

func completed(evidence ...wire.Evidence) wire.Outcome { return wire.Outcome{Evidence: evidence} }

// failed is the outcome of a command that ran; a nil error completes it.
func failed(err error) wire.Outcome { return wire.Outcome{Error: wire.FailureOf(err)} }
