// Package tools serves the tools that are not one page command: sessions, pages,
// runs of steps, routines, recovery and the call for help.
package tools

import (
	"context"

	"bobby/backend/runtime/command"
	"bobby/backend/wire"
)

// Dispatch runs the tool of a command.
func Dispatch(ctx context.Context, c *command.Command) (wire.Outcome, error) {
	if c.Call.Tool.OnPage {
		return dispatchOnPage(ctx, c)
	}
	switch input := c.Call.Input.(type) {
	case *wire.WorkflowStart:
		return startWorkflow(ctx, c, input)
	case *wire.SessionCreate:
		return createSession(ctx, c, input)
	case *wire.SessionList:
		return listSessions(c), nil
	case *wire.SessionClose:
		return closeSession(c, input)
	case *wire.PageOpen:
		return openPage(ctx, c, input)
	case *wire.PageList:
		return listPages(ctx, c, input)
	case *wire.RoutineSave:
		return saveRoutine(c, input)
	case *wire.RoutineRun:
		return runRoutine(ctx, c, input)
	case *wire.RoutineList:
		return listRoutines(c, input), nil
	case *wire.RecoveryStatus:
		return recoveryStatus(c, input)
	case *wire.WorkflowRecover:
		return recoverWorkflow(ctx, c, input)
	case *wire.EventsRead:
		return readEvents(ctx, c, input), nil
	case *wire.SecretListRead:
		return listSecrets(c), nil
	case *wire.RuntimeInfoRead:
		return runtimeInfo(c), nil
	default:
		return wire.Outcome{}, wire.Fail(wire.InvalidRequest, "%s is served by an MCP connection itself", c.Call.Tool.Name).
			WithRepair("call it over MCP")
	}
}

func dispatchOnPage(ctx context.Context, c *command.Command) (wire.Outcome, error) {
	if err := c.FindPage(); err != nil {
		return wire.Outcome{}, err
	}
	defer c.Use()()
	switch input := c.Call.Input.(type) {
	case *wire.WorkflowRun:
		return runSteps(ctx, c, input)
	case *wire.OwnerHelp:
		return ownerHelp(ctx, c, input), nil
	case *wire.PageClose:
		return closePage(ctx, c), nil
	case *wire.CheckpointSave:
		return saveCheckpoint(c, input), nil
	default:
		return c.RunOnPage(ctx)
	}
}
