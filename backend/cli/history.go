package cli

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/history"
	"bobby/backend/wire"
)

func init() { register(historyCommand) }

const (
	tableRows   = 50
	rowsPerCall = 10_000
)

func historyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "history [WORD...]", Short: "List what agents did, newest first"}
	cmd.Long = cmd.Short + ".\nWith words, only the commands that hold them all."
	var filter wire.HistoryFilter
	flags := cmd.Flags()
	flags.StringVar(&filter.Agent, "agent", "", "only the agent of this `NAME`")
	flags.StringVar(&filter.Site, "site", "", "only this `SITE`: a domain or a URL")
	flags.StringVar(&filter.SessionID, "session", "", "only the session with this `ID`")
	flags.StringVar((*string)(&filter.Outcome), "outcome", "",
		"only this `OUTCOME`: completed, failed, needsReconciliation, policyDenied, refused or problems")
	limit := flags.Int("limit", 0, "at most `N` rows; 0 is all (default: 50 in a table, else all)")
	asJSON, asCSV := jsonFlag(cmd), flags.Bool("csv", false, "print CSV, for a spreadsheet")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		if *limit < 0 {
			return errors.New("--limit must be 0, which lists all, or more")
		}
		if !flags.Changed("limit") && !*asJSON && !*asCSV {
			*limit = tableRows
		}
		filter.Search = strings.Join(words, " ")
		found, err := readHistory(cmd, a, filter, *limit)
		if err != nil {
			return err
		}
		for _, problem := range found.Problems {
			notef(cmd, "warning: %s\n", problem)
		}
		switch {
		case *asJSON:
			return printJSON(cmd, found.Rows)
		case *asCSV:
			printf(cmd, "%s", history.CSV(found.Rows))
		default:
			printHistory(cmd, found)
		}
		return nil
	}
	return cmd
}

// readHistory joins pages, up to a limit; 0 is none.
func readHistory(cmd *cobra.Command, a *app, filter wire.HistoryFilter, limit int) (wire.History, error) {
	query, rows := wire.HistoryQuery{HistoryFilter: filter, Limit: rowsPerCall}, []wire.HistoryRow{}
	for {
		if limit > 0 {
			query.Limit = min(rowsPerCall, limit-len(rows))
		}
		page, err := ask(cmd, a, wire.OpHistory, query)
		if rows = append(rows, page.Rows...); err != nil || !page.More || len(rows) == limit {
			page.Rows = rows
			return page, err
		}
		query.Before = rows[len(rows)-1].ID
	}
}

func printHistory(cmd *cobra.Command, found wire.History) {
	var rows [][]string
	for _, row := range found.Rows {
		outcome := string(row.Status)
		if detail := cmp.Or(string(row.Verdict), string(row.Code)); detail != "" && detail != outcome {
			outcome += ": " + detail
		}
		rows = append(rows, []string{
			row.Time.Local().Format(time.DateTime), row.Agent, row.Tool, cmp.Or(row.Site, "-"), outcome, cmp.Or(row.Purpose, history.ControlNames(row)),
		})
	}
	switch {
	case len(rows) > 0:
		printTable(cmd, []string{"TIME", "AGENT", "TOOL", "SITE", "OUTCOME", "PURPOSE"}, rows)
	case found.Days == 0:
		notef(cmd, "No history is kept, since [owner] history_days is 0.\n")
	case len(found.Agents) == 0:
		notef(cmd, "No agent has made a command in the last %d days.\n", found.Days)
	default:
		notef(cmd, "No command matches.\n")
	}
	if found.More {
		notef(cmd, "Older commands match too; --limit 0 lists them all.\n")
	}
}
