package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/runtime/services"
	"bobby/backend/wire"
)

func init() { register(statusCommand) }

const statusTimeout = 20 * time.Second

func statusCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "Show whether the runtime is up, and where", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		home, _, err := a.paths()
		if err != nil {
			return err
		}
		status, err := statusOf(cmd.Context(), home)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, status)
		case !status.Running:
			printf(cmd, "bobby is not running. It starts when an agent connects, or with `bobby serve`.\n")
		default:
			printStatus(cmd, status)
		}
		return nil
	}
	return cmd
}

func statusOf(ctx context.Context, home config.Home) (wire.RuntimeStatus, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, statusTimeout, errors.New("the runtime holds its socket but does not answer; end its process"))
	defer cancel()
	status, err := client.Do(ctx, client.New(home), wire.OpStatus, wire.None{})
	if errors.Is(err, client.ErrNotRunning) || errors.Is(err, client.ErrLost) {
		switches, err := services.ReadSwitches(home)
		return wire.RuntimeStatus{Vision: switches.Vision}, err
	}
	return status, err
}

func printStatus(cmd *cobra.Command, status wire.RuntimeStatus) {
	onOff := map[bool]string{true: "on", false: "off"}
	printf(cmd, "bobby %s is running (pid %d).\n", status.Version, status.PID)
	printTable(cmd, nil, [][]string{
		{"URL", cmp.Or(status.URL, "none: "+status.NoURL)},
		{"MCP", cmp.Or(status.MCPURL, "none over HTTP")},
		{"Serve", onOff[status.Serving]},
		{"Vision", onOff[status.Vision]},
		{"Sessions", strconv.Itoa(status.Sessions)},
	})
}
