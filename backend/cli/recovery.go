package cli

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/wire"
)

func init() { register(recoveryCommand) }

func recoveryCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "recovery", Short: "See and settle what waits for the owner"}
	cmd.AddCommand(recoveryListCommand(a), recoverySettleCommand(a))
	return cmd
}

func recoveryListCommand(a *app) *cobra.Command {
	return listing[wire.Attention]{
		use: "list", short: "List every agent's unsettled submits, and damage to the journal",
		none:   "Nothing waits for you.",
		header: []string{"ID", "WHEN", "AGENT", "SITE", "WHAT"},
		fetch: func(cmd *cobra.Command) ([]wire.Attention, error) {
			activity, err := ask(cmd, a, wire.OpActivity, wire.ActivityQuery{})
			return activity.Attention, err
		},
		rowsOf: func(item wire.Attention) [][]string {
			return [][]string{{item.ID, item.At.Local().Format(time.DateTime), item.Principal, item.Site, item.Message}}
		},
	}.command()
}

func recoverySettleCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "settle ID", Short: "Settle a submit, or accept damage to the journal", Args: cobra.ExactArgs(1)}
	verdict := cmd.Flags().String("verdict", "", "what became of a submit: tookEffect or noEffect")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		activity, err := ask(cmd, a, wire.OpActivity, wire.ActivityQuery{})
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(activity.Attention, func(item wire.Attention) bool { return item.ID == args[0] }) {
			return wire.Fail(wire.NotFound, "nothing with that id waits to be settled").WithRepair("run `bobby recovery list`")
		}
		if _, err = ask(cmd, a, wire.OpResolveAttention, wire.AttentionAnswer{ID: args[0], Verdict: wire.Verdict(*verdict)}); err == nil {
			notef(cmd, "Settled.\n")
		}
		return err
	}
	return cmd
}
