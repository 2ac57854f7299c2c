package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"bobby/backend/wire"
)

// jsonFlag adds --json to a command.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON")
}

// printf writes a result to stdout.
func printf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprint(cmd.OutOrStdout(), wire.Printable(fmt.Sprintf(format, args...)))
}

// notef writes a remark to stderr, so that stdout holds only results.
func notef(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprint(cmd.ErrOrStderr(), wire.Printable(fmt.Sprintf(format, args...)))
}

// printJSON writes a value to stdout, with unprintable characters as escapes.
func printJSON(cmd *cobra.Command, value any) error {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if !wire.Unprintable(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), safe.String())
	return err
}

// printTable writes aligned columns to stdout. A nil header is left out.
func printTable(cmd *cobra.Command, header []string, rows [][]string) {
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	oneCell := strings.NewReplacer("\t", " ", "\n", " ")
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = oneCell.Replace(wire.Printable(cell))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
}
