package demo

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"bobby/backend/wire"
)

// step is one tool call, written as an agent would write it.
type step struct {
	title, tool, args string
	refusal           wire.Code // set when refusing is the right answer
	describe          func(wire.Outcome) string
}

// journey is what follows workflow_start. No step names a selector.
var journey = []step{
	{
		title: "Ask memory for the email field", tool: "context_ask", describe: describeAnswer,
		args: `{"description": "email address field"}`,
	},
	{
		title: "Dismiss the cookie banner", tool: "intent_dismiss_obstruction", describe: describeChoice("chose %s; the banner is gone"),
		args: `{"purpose": "dismiss the cookie banner"}`,
	},
	{
		title: `Fill "phone", which is ambiguous`, tool: "intent_fill", refusal: wire.TargetAmbiguous, describe: describeTie,
		args: `{"purpose": "phone", "timeoutMs": 0, "value": {"kind": "setText", "value": "555 0100"}}`,
	},
	{
		title: "Fill the form", tool: "intent_complete_form", describe: describeFilled,
		args: `{"purpose": "book a study room", "evidenceDetail": "compact", "fields": [
			{"name": "name", "purpose": "enter the visitor's full name", "value": {"kind": "setText", "value": "Sample Reader"}},
			{"name": "email", "purpose": "enter the visitor's email", "value": {"kind": "setText", "value": "reader@example.com"}},
			{"name": "room", "purpose": "choose the room", "value": {"kind": "selectOne", "value": "Group room"}},
			{"name": "people", "purpose": "number of people", "value": {"kind": "setText", "value": "4"}},
			{"name": "rules", "purpose": "accept the house rules", "value": {"kind": "setChecked", "checked": true}}]}`,
	},
	{
		title: "Submit, once", tool: "intent_submit_and_verify", describe: describeChoice("clicked %s and saw the confirmation"),
		args: `{"purpose": "Book the room", "expectedState": {"condition":
			{"kind": "text", "target": {"role": "main"}, "matcher": {"kind": "contains", "value": "Your room is booked"}}}}`,
	},
	{
		title: "Read the booking reference", tool: "intent_extract", describe: extracted,
		args: `{"purpose": "booking details", "fields": [{"name": "reference", "purpose": "booking reference", "value": {"kind": "text"}}]}`,
	},
}

// wantedForm is what the site receives when every step did what it said.
var wantedForm = url.Values{
	"name": {"Sample Reader"}, "email": {"reader@example.com"}, "home": {""}, "work": {""},
	"room": {"group"}, "people": {"4"}, "rules": {"on"},
}

func first[T wire.Evidence](outcome wire.Outcome) (item T) {
	if items := wire.EvidenceOf[T](outcome.Evidence); len(items) > 0 {
		return items[0]
	}
	return item
}

func describeGlance(outcome wire.Outcome) string {
	return fmt.Sprintf("landed on %q", first[wire.Glance](outcome).Title)
}

func describeAnswer(outcome wire.Outcome) string {
	if outcome.Target == nil {
		return "memory has no record of it yet"
	}
	return fmt.Sprintf("memory answered %s (confidence %.2f), with no snapshot", outcome.Target, outcome.Confidence)
}

func describeChoice(format string) func(wire.Outcome) string {
	return func(outcome wire.Outcome) string {
		return fmt.Sprintf(format, cmp.Or(first[wire.Resolution](outcome).Target, &wire.Target{Role: "a control"}))
	}
}

func describeTie(outcome wire.Outcome) string {
	var names []string
	candidates := first[wire.Resolution](outcome).Candidates // the best first
	for _, candidate := range candidates[:min(len(candidates), 2)] {
		names = append(names, fmt.Sprintf("%q", candidate.Target.AccessibleName))
	}
	return "refused to guess between " + strings.Join(names, " and ")
}

func describeFilled(outcome wire.Outcome) string {
	return "filled and read back " + strings.Join(first[wire.FilledFields](outcome).Fields, ", ")
}

func extracted(outcome wire.Outcome) string {
	return *cmp.Or(first[wire.Extraction](outcome).Value, new("nothing"))
}
