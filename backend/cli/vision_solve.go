package cli

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/wire"
)

func visionSolveCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [URL]",
		Short: "Try to clear a verification widget",
		Long: "Try to clear a verification widget, on a URL or on a page that `bobby call` opened with\n" +
			"visionAssist. It succeeds only once the page shows the challenge gone. The page stays\n" +
			"open, and its handle works in `bobby call`.",
		Args: cobra.MaximumNArgs(1),
	}
	var start wire.WorkflowStart
	flags := cmd.Flags()
	flags.StringVar(&start.URL, "url", "", "open this `URL`, as the argument does")
	flags.StringVar(&start.Profile, "profile", "", "open it in this `PROFILE`")
	flags.StringVar(&start.ExecutionPolicy.VisionNode, "node", "", "ask the vision node with this `NAME`")
	handle := flags.String("handle", "", "work on the open page with this workflow `HANDLE`")
	purpose := flags.String("purpose", "complete the verification challenge", "tell the provider this `TASK`")
	timeout := flags.Duration("timeout", time.Minute, "give up after this long")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			start.URL = args[0]
		}
		if (start.URL == "") == (*handle == "") || *handle != "" && start != (wire.WorkflowStart{}) {
			return errors.New("give either a URL, with any --profile and --node, or --handle")
		}
		c, err := a.connect(cmd.Context())
		if err != nil {
			return err
		}
		solve := wire.SolveChallenge{Purpose: wire.Purpose(*purpose), Hints: wire.ChallengeHints{TimeoutMs: new(int(timeout.Milliseconds()))}}
		reply, err := solveChallenge(cmd, c, start, *handle, solve)
		if err != nil {
			return err
		}
		return printReply(cmd, reply, *asJSON)
	}
	return cmd
}

func solveChallenge(cmd *cobra.Command, c *client.Client, start wire.WorkflowStart, handle string, solve wire.SolveChallenge) (wire.ToolReply, error) {
	if handle == "" {
		start.ExecutionPolicy.VisionAssist = true
		opened, err := callWithVision(cmd.Context(), c, "workflow_start", start)
		if err != nil || opened.Outcome.Status != wire.StatusCompleted {
			return opened, err
		}
		handle = opened.Outcome.WorkflowHandle
		notef(cmd, "The page is open as %s\n", handle)
	}
	return callWithVision(cmd.Context(), c, "intent_solve_challenge", struct {
		wire.SolveChallenge
		WorkflowHandle string `json:"workflowHandle"`
	}{solve, handle})
}

func callWithVision(ctx context.Context, c *client.Client, tool string, input any) (wire.ToolReply, error) {
	args, err := json.Marshal(input)
	if err != nil {
		return wire.ToolReply{}, err
	}
	return client.Do(ctx, c, wire.OpCallTool, wire.ToolRequest{Vision: true, Tool: tool, Args: args})
}
