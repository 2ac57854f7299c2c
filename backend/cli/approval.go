package cli

import (
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"bobby/backend/wire"
)

func init() { register(approvalCommand) }

func approvalCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "approval", Short: "Answer what agents want to do on the sites in approve_sites"}
	cmd.AddCommand(approvalListCommand(a), approvalAllowCommand(a), approvalDenyCommand(a), approvalAlwaysCommand(a), approvalRevokeCommand(a))
	return cmd
}

func approvalListCommand(a *app) *cobra.Command {
	return listing[wire.Approval]{
		use: "list", short: "List the requests that wait, with their forms' values",
		none:   "Nothing waits for your approval.",
		header: []string{"ID", "AGENT", "WANTS TO"},
		fetch: func(cmd *cobra.Command) ([]wire.Approval, error) {
			approvals, err := ask(cmd, a, wire.OpApprovalList, wire.None{})
			return approvals.Waiting, err
		},
		rowsOf: func(request wire.Approval) [][]string {
			rows := [][]string{{request.ID, request.Agent, request.Action + " " + wire.Quote(request.Control)}}
			for _, fact := range factsOf(request) {
				rows = append(rows, []string{"", "", "  " + fact})
			}
			return rows
		},
	}.command()
}

func factsOf(request wire.Approval) []string {
	var facts []string
	for _, fact := range [][2]string{{"to", request.Detail}, {"in the row", request.Row}, {"on", request.URL}, {"sent to", request.SendsTo}, {"purpose", request.Purpose}} {
		if fact[1] != "" {
			facts = append(facts, fact[0]+" "+wire.Quote(fact[1]))
		}
	}
	if request.SendsAtOnce {
		facts = append(facts, "the page sends this at once, with no button pressed")
	}
	for _, field := range request.Values {
		value := wire.Quote(field.Value)
		if field.Masked {
			value = "(hidden)"
		}
		facts = append(facts, wire.Quote(field.Label)+" = "+value)
	}
	return facts
}

func approvalAllowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "allow ID", Short: "Allow a request once; needs a terminal on standard input", Args: cobra.ExactArgs(1)}
	always := cmd.Flags().Bool("always", false, "allow that control on that kind of page from now on")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if input, ok := cmd.InOrStdin().(*os.File); !ok || !term.IsTerminal(int(input.Fd())) {
			return wire.Fail(wire.PolicyDenied, "only a person at a terminal may allow a request").
				WithRepair("the owner can run this in a terminal, or answer in bobby's window")
		}
		answer := wire.ApprovalAnswer{ID: args[0], Decision: wire.Allow}
		if *always {
			answer.Decision = wire.Always
		}
		return confirm(cmd, a, wire.OpApprovalAnswer, answer, "Allowed.")
	}
	return cmd
}

func approvalDenyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "deny ID [MESSAGE]", Short: "Deny a request, with a word to the agent if you like", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return confirm(cmd, a, wire.OpApprovalAnswer, wire.ApprovalAnswer{ID: args[0], Decision: wire.Deny, Note: strings.Join(args[1:], " ")}, "Denied.")
		},
	}
}

func approvalAlwaysCommand(a *app) *cobra.Command {
	return listing[wire.AlwaysAllowed]{
		use: "always", short: "List the controls that are always allowed",
		none:   "No control is always allowed.",
		header: []string{"ID", "SINCE", "PAGE", "ALLOWED"},
		fetch: func(cmd *cobra.Command) ([]wire.AlwaysAllowed, error) {
			approvals, err := ask(cmd, a, wire.OpApprovalList, wire.None{})
			return approvals.Always, err
		},
		rowsOf: func(entry wire.AlwaysAllowed) [][]string {
			return [][]string{{entry.ID, entry.At.Local().Format(time.DateOnly), entry.Page, entry.Action + " " + wire.Quote(entry.Control)}}
		},
	}.command()
}

func approvalRevokeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "revoke ID", Short: "Be asked again about a control that is always allowed", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return confirm(cmd, a, wire.OpApprovalRevoke, wire.ApprovalID{ID: args[0]}, "Taken back.")
		},
	}
}

// confirm runs an op that has no result, and says that it is done.
func confirm[In any](cmd *cobra.Command, a *app, op wire.Op[In, wire.None], in In, done string) error {
	_, err := ask(cmd, a, op, in)
	if err == nil {
		notef(cmd, "%s\n", done)
	}
	return err
}
