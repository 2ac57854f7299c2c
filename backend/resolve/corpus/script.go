package corpus

import (
	"strings"

	"bobby/backend/resolve"
)

// A Line is one row of a test's script: "want | purpose | outcome", or with the
// page's names as a third cell. A known failure ends with "| known", or with "| known wrong".
type Line struct {
	Query resolve.Query
	// Names stand for a page that has only controls of these names.
	Names string
	// Outcome is a verdict, a name, or "#" and the data-is of an element.
	Outcome string
	// Known marks a failure: a refusal or, with KnownWrong, a wrong choice.
	Known, KnownWrong bool
}

// ParseScript reads the rows of a script. A want of href or src extracts that attribute.
func ParseScript(text string) []Line {
	var lines []Line
	for row := range strings.Lines(text) {
		cells := strings.Split(row, "|")
		if len(cells) < 3 || row[0] == '#' {
			continue
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		line := Line{Query: resolve.Query{Want: resolve.Want(cells[0]), Purpose: cells[1]}, KnownWrong: cells[len(cells)-1] == "known wrong"}
		if line.Known = line.KnownWrong || cells[len(cells)-1] == "known"; line.Known {
			cells = cells[:len(cells)-1]
		}
		if line.Outcome = cells[len(cells)-1]; len(cells) > 3 {
			line.Names = cells[2]
		}
		if want := line.Query.Want; want == "href" || want == "src" {
			line.Query.Want, line.Query.Attribute = resolve.WantValue, string(want)
		}
		lines = append(lines, line)
	}
	return lines
}

var rolesByWant = map[resolve.Want]string{
	resolve.WantText: "textbox", resolve.WantAny: "textbox", resolve.WantSelect: "combobox", resolve.WantCheck: "checkbox",
	resolve.WantSubmit: "button", resolve.WantDismiss: "button", resolve.WantActivate: "link",
}

// Controls makes the candidates that serve a want from names parted by commas.
func Controls(want resolve.Want, names string) []resolve.Candidate {
	var made []resolve.Candidate
	for name := range strings.SplitSeq(names, ", ") {
		c := resolve.Candidate{Ref: len(made) + 1, Role: rolesByWant[want], Name: name}
		switch {
		case c.Role == "combobox":
			c.Type = "select"
		case c.Role == "textbox" && strings.Contains(strings.ToLower(name), "password"):
			c.Type = "password"
		case c.Role == "textbox":
			c.Type = "text"
		}
		made = append(made, c)
	}
	return made
}
