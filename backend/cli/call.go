package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"bobby/backend/api/mcpserver"
	"bobby/backend/client"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

func init() { register(callCommand) }

func callCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call TOOL [JSON]",
		Short: "Make one MCP tool call; its handles work in later calls",
		Long: "Make one MCP tool call. Its handles work in later calls. The exit status is 1 unless it completed.\n" +
			"With - for JSON the arguments come from stdin, which keeps a password out of the process list.",
		Example:           `  bobby call workflow_start '{"url":"https://example.com"}'`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeTool,
	}
	asJSON, agent := jsonFlag(cmd), agentFlag(cmd)
	vision := cmd.Flags().Bool("vision", false, "add vision:assist for this call")
	png := cmd.Flags().String("png", "", "save the call's last screenshot to `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		reply, err := callTool(cmd, a, wire.ToolRequest{Agent: *agent, Vision: *vision, Tool: args[0]}, args[1:])
		if err != nil {
			return err
		}
		err = printReply(cmd, reply, *asJSON)
		if *png == "" || err != nil && len(reply.Pictures) == 0 {
			return err
		}
		return cmp.Or(savePicture(*png, reply.Pictures), err)
	}
	return cmd
}

// printReply prints a tool's result, and fails unless it completed.
func printReply(cmd *cobra.Command, reply wire.ToolReply, asJSON bool) (err error) {
	if asJSON {
		err = printJSON(cmd, reply.Outcome)
	} else {
		printf(cmd, "%s\n", reply.Text)
	}
	if err == nil && reply.Outcome.Status != wire.StatusCompleted {
		return errSilent
	}
	return err
}

func savePicture(path string, pictures [][]byte) error {
	if len(pictures) == 0 {
		return errors.New("--png: the call took no screenshot")
	}
	return os.WriteFile(path, pictures[len(pictures)-1], disk.FileMode)
}

func callTool(cmd *cobra.Command, a *app, request wire.ToolRequest, rest []string) (reply wire.ToolReply, err error) {
	if request.Args, err = toolArguments(cmd, rest); err != nil {
		return reply, err
	}
	if _, err := wire.DecodeCall(request.Tool, request.Args); err != nil {
		return mcpserver.Refusal(err), nil
	}
	c, err := a.connect(cmd.Context())
	if err != nil {
		return reply, err
	}
	reply, err = client.Do(cmd.Context(), c, wire.OpCallTool, request)
	if errors.Is(err, client.ErrLost) {
		return mcpserver.Refusal(wire.Interrupted(request.Tool)), nil
	}
	return reply, err
}

func toolArguments(cmd *cobra.Command, rest []string) (json.RawMessage, error) {
	switch {
	case len(rest) == 0:
		return nil, nil
	case rest[0] == "-":
		return io.ReadAll(io.LimitReader(cmd.InOrStdin(), wire.MaxBodyBytes+1))
	default:
		return json.RawMessage(rest[0]), nil
	}
}

func completeTool(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if len(args) == 0 {
		for _, tool := range wire.Tools() {
			names = append(names, cobra.CompletionWithDesc(tool.Name, tool.Title))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
