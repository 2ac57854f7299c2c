package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"bobby/backend/wire"
)

func init() { register(visionCommand) }

func visionCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "vision", Short: "Set up and use the model that stuck intents may ask"}
	cmd.AddCommand(visionConnectCommand(a), visionDisconnectCommand(a), visionStatusCommand(a), visionTestCommand(a), visionSolveCommand(a))
	return cmd
}

func visionStatusCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "Show the backend and the gates; nothing is sent", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		status, err := ask(cmd, a, wire.OpVisionStatus, wire.None{})
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, status)
		}
		printTable(cmd, nil, visionSettingRows(status))
		printf(cmd, "\n")
		printTable(cmd, []string{"GATE", "STATE", "DETAIL"}, visionGateRows(status.Gates))
		return nil
	}
	return cmd
}

func visionSettingRows(status wire.VisionStatus) [][]string {
	var rows [][]string
	add := func(name, value string) {
		if value != "" {
			rows = append(rows, []string{name, value})
		}
	}
	if c := status.Connection; c == nil {
		add("Backend", "none")
	} else {
		add("Backend", c.Backend)
		add("Provider", c.Provider)
		add("Model", c.Model)
		add("Base URL", c.BaseURL)
		add("Endpoint", c.EndpointURL)
		add("Command", strings.TrimSpace(c.Command+" "+strings.Join(c.Args, " ")))
		if key := c.KeyName(); key != "" {
			add("Key", key+either(status.KeyPresent, " (set)", " (not set)"))
		}
		if c.BaseURL != "" {
			add("Proxy", either(status.ProxyRunning, "running", "not started by bobby"))
		}
		add("Prefill", either(c.Prefill != nil && *c.Prefill, "on", "off"))
	}
	add("Nodes", strings.Join(status.Nodes, ", "))
	return rows
}

func visionGateRows(gates []wire.VisionGate) [][]string {
	var rows [][]string
	for _, gate := range gates {
		rows = append(rows, []string{string(gate.Name), either(gate.Open, "open", "closed"), either(gate.Open, gate.Detail, gate.Detail+"; "+gate.Repair)})
	}
	return rows
}

func either(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func visionTestCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "test", Short: "Send a sample picture and check the answer", Args: cobra.NoArgs}
	node := cmd.Flags().String("node", "", "test the node with this `NAME` instead")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		result, err := ask(cmd, a, wire.OpVisionTest, wire.VisionTestRequest{Node: *node})
		switch {
		case err != nil:
		case *asJSON:
			err = printJSON(cmd, result)
		case result.OK:
			printf(cmd, "Passed in %d ms: %s, with confidence %.2f.\n", result.ElapsedMs, result.Message, result.Confidence)
		default:
			printf(cmd, "Failed: %s; %s.\n", result.Message, result.Repair)
		}
		if err == nil && !result.OK {
			return errSilent
		}
		return err
	}
	return cmd
}

func visionDisconnectCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "disconnect",
		Short: "Stop using the backend; its profile and key are kept",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := ask(cmd, a, wire.OpVisionDisconnect, wire.None{})
			if err == nil {
				printf(cmd, "Disconnected.\n")
			}
			return err
		},
	}
}
