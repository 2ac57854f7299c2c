package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/daemon"
	"bobby/backend/wire"
)

func init() { register(serveCommand) }

const (
	toolsetEnv = "BOBBY_MCP_TOOLSET"
	// idleExit is how long a runtime that was started on demand outlives its last client and session.
	idleExit = 2 * time.Minute
)

type serveOptions struct {
	vision, noVision bool
	// onDemand marks a runtime that another command started.
	onDemand bool
}

func (o *serveOptions) addVisionFlags(cmd *cobra.Command, visionUsage string) {
	cmd.Flags().BoolVar(&o.vision, "vision", false, visionUsage)
	cmd.Flags().BoolVar(&o.noVision, "no-vision", false, "never start the vision proxy")
	cmd.MarkFlagsMutuallyExclusive("vision", "no-vision")
}

func serveCommand(a *app) *cobra.Command {
	var options serveOptions
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the runtime in the foreground, without a window",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return serve(cmd, a, options) },
	}
	options.addVisionFlags(cmd, "start the vision proxy for the configured provider, unless the owner switched Vision off")
	cmd.Flags().BoolVar(&options.onDemand, "until-idle", false, "go on without the port if it is taken, and exit after a spell with no clients")
	return cmd
}

func serve(cmd *cobra.Command, a *app, flags serveOptions) error {
	options, err := a.daemonOptions()
	if err != nil {
		return err
	}
	options.NoVisionProxy = flags.noVision
	if flags.onDemand {
		// Its environment is the first client's, whose choices are not for the others.
		options.IdleExit = idleExit
	} else if options.Presentation, err = presentationFromEnv(); err != nil {
		return err
	}
	options.NeedPort = !flags.onDemand
	d, err := daemon.Start(cmd.Context(), options)
	switch {
	case errors.Is(err, daemon.ErrRunning) && flags.onDemand:
		return nil
	case errors.Is(err, daemon.ErrRunning):
		return fmt.Errorf("%w for %s; see `bobby status`, or end it with `bobby stop`", err, options.Home)
	case err != nil:
		return err
	}
	stayLean()
	if !flags.onDemand {
		announce(cmd, client.New(options.Home))
	}
	select {
	case <-cmd.Context().Done():
	case <-d.Done():
	}
	return d.Close()
}

func announce(cmd *cobra.Command, c *client.Client) {
	switch status, err := client.Do(cmd.Context(), c, wire.OpStatus, wire.None{}); {
	case err != nil: // it is stopping already
	case status.URL == "":
		notef(cmd, "bobby is running with no port: %s.\n", status.NoURL)
	default:
		notef(cmd, "bobby is serving at %s (MCP: %s). Ctrl-C stops it.\n", status.URL, status.MCPURL)
	}
}

func presentationFromEnv() (wire.Presentation, error) {
	asked := wire.Presentation{Toolset: wire.Toolset(os.Getenv(toolsetEnv)), Results: wire.Results(os.Getenv(wire.ResultsEnv))}
	switch {
	case asked.Toolset != "" && !slices.Contains(asked.Toolset.Enum(), asked.Toolset):
		return asked, fmt.Errorf("%s must be %s or %s", toolsetEnv, wire.ToolsetCore, wire.ToolsetFull)
	case asked.Results != "" && !slices.Contains(asked.Results.Enum(), asked.Results):
		return asked, fmt.Errorf("%s must be %s or %s", wire.ResultsEnv, wire.ResultsText, wire.ResultsStructured)
	default:
		return asked, nil
	}
}
