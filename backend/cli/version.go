package cli

import (
	"github.com/spf13/cobra"

	"bobby/backend/daemon"
)

func init() { register(versionCommand) }

func versionCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(cmd *cobra.Command, _ []string) { printf(cmd, "bobby %s\n", daemon.Version) },
	}
}
