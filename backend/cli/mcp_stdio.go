package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"bobby/backend/api/ownerapi"
	"bobby/backend/client"
	"bobby/backend/client/bridge"
	"bobby/backend/wire"
)

func init() { register(mcpStdioCommand) }

func mcpStdioCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp-stdio",
		Short: "Speak MCP on stdio, starting the runtime if none runs",
		Args:  cobra.NoArgs,
	}
	var flags serveOptions
	flags.addVisionFlags(cmd, "add vision:assist for this connection")
	agent := agentFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		asked, err := presentationFromEnv()
		if err != nil {
			return err
		}
		stayLean()
		return bridge.Run(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), asked,
			func(ctx context.Context, asked wire.Presentation) (*ownerapi.Conn, error) {
				return a.attach(ctx, ownerapi.Attachment{Agent: *agent, Vision: flags.vision, Presentation: asked}, flags.noVision)
			})
	}
	return cmd
}

func agentFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("agent", "", "act as the agent `NAME` (default: local)")
}

// attach tries twice, since the runtime that it finds may be about to stop.
func (a *app) attach(ctx context.Context, attachment ownerapi.Attachment, noVision bool) (*ownerapi.Conn, error) {
	var serveFlags []string
	if noVision {
		serveFlags = append(serveFlags, "--no-vision")
	}
	try := func() (*ownerapi.Conn, error) {
		c, err := a.connect(ctx, serveFlags...)
		if err != nil {
			return nil, err
		}
		return c.Attach(ctx, attachment)
	}
	conn, err := try()
	if errors.Is(err, client.ErrNotRunning) || errors.Is(err, client.ErrLost) {
		return try()
	}
	return conn, err
}
