package cli

import "github.com/spf13/cobra"

// listing is a command that prints items as a table or, with --json, as they are.
type listing[Item any] struct {
	use, short string
	// none is said in place of an empty table.
	none   string
	header []string
	fetch  func(*cobra.Command) ([]Item, error)
	rowsOf func(Item) [][]string
}

func (l listing[Item]) command() *cobra.Command {
	cmd := &cobra.Command{Use: l.use, Short: l.short, Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		items, err := l.fetch(cmd)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, items)
		case len(items) == 0:
			notef(cmd, "%s\n", l.none)
			return nil
		}
		var rows [][]string
		for _, item := range items {
			rows = append(rows, l.rowsOf(item)...)
		}
		printTable(cmd, l.header, rows)
		return nil
	}
	return cmd
}
