package intent_test

import (
	"os/exec"
	"testing"

	"bobby/backend/wire"
)

// library is a page that runs one of testdata/widgets, which are real component libraries.
func library(t *testing.T, name string) string {
	t.Helper()
	bundle := exec.CommandContext(t.Context(), "../../build/tools/node_modules/.bin/esbuild", "testdata/widgets/"+name+".jsx",
		"--bundle", "--minify", "--jsx=automatic", "--log-level=error", "--outdir=testdata/widgets/dist")
	if output, err := bundle.CombinedOutput(); err != nil {
		t.Fatalf("bundling %s (`make setup` installs what it needs): %v\n%s", name, err, output)
	}
	return `<body><script src="/widgets/` + name + `.js"></script>`
}

func TestComponentLibraries(t *testing.T) {
	// A library's first render can be slow on a busy machine.
	drawn := waitFor(ample, `{"kind":"element","target":{"css":"input,[role=combobox]"},"state":"attached"}`)
	play(t, []scenario{{
		name: "MUI",
		page: library(t, "mui"),
		steps: []step{
			drawn,
			form("Display name", text("Kit"), "Plan", one("basic plus"), "Delivery days", many("Tue", "Wed"), "Country", one("Guinea"),
				"Markets", many("Peru", "Niger"), "Accept the terms", checked(true), "Alerts", checked(true), "Speed", one("Express")),
			fill("plan", one("Gold")).fails(wire.OptionNotFound).showing("Team"),
			call("click", `{"target":{"role":"button","accessibleName":"Add a note"}}`),
			fill("note", text("Line one\nLine two")),
			fill("display name", text("Behind")).impatient().fails(wire.ObstructionSuspected),
			call("intent_dismiss_obstruction", `{"purpose":"close the dialog"}`),
		},
		truth: `Object.values(model).join("|") === "Kit|Basic Plus|Tue,Wed|Guinea|Peru,Niger|true|true|fast|Line one\nLine two"`,
	}, {
		name:  "Radix",
		page:  library(t, "radix"),
		steps: []step{drawn, form("Country", one("Niger"), "Accept the terms", checked(true), "Alerts", checked(true), "Speed", one("Express"))},
		truth: `Object.values(model).join() === "Niger,true,true,fast"`,
	}, {
		name: "react-select",
		page: library(t, "react-select"),
		steps: []step{
			drawn,
			form("Country", one("Guinea"), "Markets", many("Nigeria", "Peru"), "Origin", one("Niger"), "Port", one("Peru")),
			fill("country", one("Atlantis")).fails(wire.OptionNotFound).showing("Chad"),
		},
		truth: `Object.values(model).flat().map((o) => o.value).join() === "Guinea,Nigeria,Peru,Niger,Peru"`,
	}, {
		name: "ProseMirror, Lexical and IMask",
		page: library(t, "editors"),
		steps: []step{
			form("Summary", text("Ships Monday.\nTwo boxes."), "Comment", text("Looks right"), "Phone", text("2025550143")),
			fill("comment", `{"kind":"setText","value":" to me","clearFirst":false}`),
		},
		truth: `Object.values(model).join("|") === "Ships Monday.\nTwo boxes.|Looks right to me|12025550143"`,
	}, {
		name: "Shoelace",
		page: library(t, "shoelace"),
		steps: []step{
			drawn,
			form("Display name", text("Kit"), "Plan", one("Team"), "Accept the terms", checked(true), "Alerts", checked(true), "Speed", one("Express")),
			submit("Save", within(ample, says("Stored"))),
		},
		truth: `["name", "plan", "terms", "alerts", "speed"].map((key) => model[key]).join() === "Kit,team,on,on,fast"`,
	}})
}
