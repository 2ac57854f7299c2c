package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/wire"
)

func init() { register(tokenCommand) }

func tokenCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "token", Short: "Manage the bearers that agents use over HTTP"}
	cmd.AddCommand(tokenCreateCommand(a), tokenListCommand(a), tokenRevokeCommand(a))
	return cmd
}

func tokenCreateCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create NAME",
		Short: "Print a new bearer, once",
		Long:  "Print a new bearer, once. Its capabilities also bind `mcp-stdio --agent NAME`.",
		Args:  cobra.ExactArgs(1),
	}
	capabilities := cmd.Flags().StringSlice("capabilities", nil,
		"grant exactly these, such as `a,b`; \"default\" stands for all but vision:assist, javascript:evaluate and authority:admin")
	ttl := cmd.Flags().String("ttl", "", "expire after this `DURATION`, such as 720h (default: never)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request := wire.TokenRequest{Name: wire.AgentName(args[0]), TTL: *ttl}
		if cmd.Flags().Changed("capabilities") {
			request.Capabilities = expandCapabilities(*capabilities)
		}
		token, err := ask(cmd, a, wire.OpTokenCreate, request)
		if err == nil {
			printf(cmd, "%s\n", token.Bearer)
		}
		return err
	}
	return cmd
}

func expandCapabilities(names []string) []wire.Capability {
	capabilities := []wire.Capability{}
	for _, name := range names {
		if name = strings.TrimSpace(name); name == "default" {
			capabilities = append(capabilities, wire.DefaultCapabilities()...)
		} else {
			capabilities = append(capabilities, wire.Capability(name))
		}
	}
	return capabilities
}

func tokenListCommand(a *app) *cobra.Command {
	return listing[wire.Agent]{
		use: "list", short: "List the tokens, without their bearers",
		none:   "There are no tokens. Make one with `bobby token create NAME`.",
		header: []string{"NAME", "EXPIRES", "CAPABILITIES"},
		fetch: func(cmd *cobra.Command) ([]wire.Agent, error) {
			return ask(cmd, a, wire.OpTokenList, wire.None{})
		},
		rowsOf: func(token wire.Agent) [][]string {
			return [][]string{{string(token.Name), describeExpiry(token), describeCapabilities(token.Capabilities)}}
		},
	}.command()
}

func describeExpiry(token wire.Agent) string {
	switch {
	case token.Expired:
		return "expired"
	case token.ExpiresAt.IsZero():
		return "never"
	default:
		return token.ExpiresAt.Local().Format(time.DateTime)
	}
}

// describeCapabilities is the shortest list that expandCapabilities turns back into them.
func describeCapabilities(held []wire.Capability) string {
	defaults := wire.DefaultCapabilities()
	hasDefaults := !slices.ContainsFunc(defaults, func(c wire.Capability) bool { return !slices.Contains(held, c) })
	var names []string
	if hasDefaults {
		names = append(names, "default")
	}
	for _, capability := range held {
		if !hasDefaults || !slices.Contains(defaults, capability) {
			names = append(names, string(capability))
		}
	}
	return strings.Join(names, ",")
}

func tokenRevokeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "revoke NAME",
		Short: "End a token and its sessions, at once",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := ask(cmd, a, wire.OpTokenRevoke, wire.AgentRef{Name: wire.AgentName(args[0])})
			if err == nil {
				printf(cmd, "Revoked %s.\n", args[0])
			}
			return err
		},
	}
}
