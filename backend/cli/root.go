// Package cli is the bobby command.
//
// It holds no rules: each command asks the runtime, whether or not one is up.
// Results go to stdout and everything else to stderr, with no control
// characters. The exit status is 0 for success and 1 for anything else.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"bobby/backend/daemon"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

// errSilent ends a command that has already reported its failure.
var errSilent = errors.New("already reported")

var commands []func(*app) *cobra.Command

// register adds a command to bobby. Each command's file calls it from init.
func register(builders ...func(*app) *cobra.Command) { commands = append(commands, builders...) }

// bare is what `bobby` does with no command.
var bare func(cmd *cobra.Command, a *app) error

// Main runs the command line on the calling goroutine, and returns the exit status.
func Main(args []string) int {
	disk.KeepPrivate()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	root := newRoot()
	root.SetArgs(args)
	return run(ctx, root)
}

func run(ctx context.Context, root *cobra.Command) int {
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errSilent) {
		fmt.Fprintln(root.ErrOrStderr(), "bobby:", wire.Printable(err.Error()))
	}
	return 1
}

func newRoot() *cobra.Command {
	cobra.MousetrapHelpText = "" // a double click on Windows opens the app
	a := &app{}
	root := &cobra.Command{
		Use:           "bobby",
		Short:         "A browser that local AI agents can trust",
		Long:          "bobby gives local AI agents a browser they can trust.\nWith no command it opens the desktop app or, with no display, serves.",
		Version:       daemon.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return bare(cmd, a) },
	}
	root.PersistentFlags().StringVar(&a.configFlag, "config", "", "read this config `FILE` instead of the home's config.toml")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	for _, build := range commands {
		root.AddCommand(build(a))
	}
	refuseUnknownSubcommands(root)
	return root
}

// refuseUnknownSubcommands makes `bobby token craete` fail, where cobra would print help and succeed.
func refuseUnknownSubcommands(parent *cobra.Command) {
	for _, group := range parent.Commands() {
		if group.Runnable() || !group.HasSubCommands() {
			continue
		}
		group.RunE = func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unknown command %q; see `%s --help`", args[0], cmd.CommandPath())
			}
			return cmd.Help()
		}
	}
}
