package demo

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"strings"

	"bobby/backend/wire"
)

const routineName = "demo-booking"

var save = step{
	title: "Save the visit as a routine", tool: "routine_save",
	args: `{"name": "` + routineName + `", "inputs": {"name": "Sample Reader", "email": "reader@example.com", "room": "Group room", "people": 4}}`,
	describe: func(outcome wire.Outcome) string {
		return fmt.Sprintf("saved %s, with the inputs %s", outcome.Name, strings.Join(outcome.Inputs, ", "))
	},
}

var rows = []url.Values{
	{"name": {"Chess Club"}, "email": {"chess@example.com"}, "people": {"8"}},
	{"name": {"Poetry Circle"}, "email": {"poetry@example.com"}, "people": {"5"}},
	{"name": {"Atlas Society"}, "email": {"atlas@example.com"}, "people": {"2"}},
}

// repeat saves a visit, and books a few rows with one call each.
func (d Demo) repeat(ctx context.Context, site *Site, run *wire.DemoRun, handle string) error {
	if _, err := d.take(ctx, run, save, "workflowHandle", handle); err != nil {
		return err
	}
	for _, row := range rows {
		book := step{
			title: "Run it for " + row.Get("name"), tool: "routine_run",
			args: fmt.Sprintf(`{"inputs": {"name": %q, "email": %q, "room": "Group room", "people": %q}}`, row.Get("name"), row.Get("email"), row.Get("people")),
			describe: func(outcome wire.Outcome) string {
				return fmt.Sprintf("%d steps verified, with no model: %s", len(outcome.Steps), extractedByRun(outcome))
			},
		}
		outcome, err := d.take(ctx, run, book, "name", routineName)
		if err != nil {
			return err
		}
		wanted := maps.Clone(wantedForm)
		maps.Copy(wanted, row)
		if err := checkBookings(site.takeBookings(), wanted, extractedByRun(outcome)); err != nil {
			return err
		}
	}
	return nil
}

func extractedByRun(outcome wire.Outcome) string {
	return extracted(outcome.Steps[len(outcome.Steps)-1])
}
