package cli

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/wire"
)

func init() { register(routineCommand) }

func routineCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "routine", Short: "Run what an agent has done once, again or for each row of a spreadsheet"}
	cmd.AddCommand(routineListCommand(a), routineShowCommand(a), routineRunCommand(a), routineRenameCommand(a), routineRemoveCommand(a))
	return cmd
}

func routineListCommand(a *app) *cobra.Command {
	return listing[wire.OwnedRoutine]{
		use: "list", short: "List every agent's routines",
		none:   "There are no routines yet. Ask your agent to do a task once and save it with routine_save.",
		header: []string{"NAME", "INPUTS", "COMPLETED", "FAILED", "IN DOUBT", "STARTS AT"},
		fetch: func(cmd *cobra.Command) ([]wire.OwnedRoutine, error) {
			return ask(cmd, a, wire.OpRoutines, wire.None{})
		},
		rowsOf: func(r wire.OwnedRoutine) [][]string {
			return [][]string{{
				r.ID, strings.Join(r.Inputs, ", "), strconv.Itoa(r.Completed), strconv.Itoa(r.Failed), strconv.Itoa(r.Doubtful), cmp.Or(r.Problem, r.URL),
			}}
		},
	}.command()
}

func routineShowCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "show NAME", Short: "Show a routine's steps, inputs and latest results", Args: cobra.ExactArgs(1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := ask(cmd, a, wire.OpRoutineShow, wire.RoutineRef{ID: args[0]})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, r)
		case r.Problem != "":
			return wire.Fail(wire.InvalidRequest, "%s", r.Problem)
		}
		printTable(cmd, nil, [][]string{
			{"Name", string(r.Name)}, {"Inputs", cmp.Or(strings.Join(r.Inputs, ", "), "none")}, {"Saved by", r.Agent}, {"Profile", r.Profile}, {"File", r.File},
		})
		printf(cmd, "\n")
		for i, step := range r.Steps {
			printf(cmd, "%2d. %s\n", i+1, step)
		}
		for i, result := range r.Results {
			if i == 0 {
				printf(cmd, "\nLatest results\n")
			}
			printf(cmd, "  %s  %s\n", result.At.Local().Format(time.DateTime), countsInWords(result.RoutineCounts))
		}
		return nil
	}
	return cmd
}

func routineRenameCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "rename NAME NEW_NAME", Short: "Rename a routine, keeping the record of the rows that it has entered", Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := ask(cmd, a, wire.OpRoutineRename, wire.RoutineRename{RoutineRef: wire.RoutineRef{ID: args[0]}, Name: wire.RoutineName(args[1])})
			return err
		},
	}
}

func routineRemoveCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "remove NAME", Short: "Erase a routine, and the record of the rows that it has entered", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := ask(cmd, a, wire.OpRoutineRemove, wire.RoutineRef{ID: args[0]})
			return err
		},
	}
}
