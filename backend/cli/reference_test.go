package cli

//go:generate go test . -run TestTheReferencePagesAreCurrent -update

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bobby/backend/api/httpapi"
	"bobby/backend/wire"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

func TestTheReferencePagesAreCurrent(t *testing.T) {
	generated := regexp.MustCompile(`(?s)(<!-- generated: \w+ -->\n).*(<!-- end -->)`)
	for page, table := range map[string]string{"cli.md": commandTable(), "mcp.md": toolTable(), "http.md": routeTable(t)} {
		path := filepath.Join("..", "..", "docs", page)
		old, err := os.ReadFile(path)
		if err != nil || !generated.Match(old) {
			t.Fatalf("%s has no generated part: %v", page, err)
		}
		current := generated.ReplaceAllString(string(old), "${1}"+strings.ReplaceAll(table, "$", "$$")+"${2}")
		if *update {
			err = os.WriteFile(path, []byte(current), 0o644)
		} else if current != string(old) {
			t.Errorf("docs/%s is out of date: run `make generate`", page)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func row(cells ...string) string {
	escape := strings.NewReplacer("|", `\|`, "\n", " ")
	for i, cell := range cells {
		cells[i] = escape.Replace(cell)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func header(names ...string) string {
	return row(names...) + strings.Repeat("|---", len(names)) + "|\n"
}

func commandTable() string {
	root := newRoot()
	root.InitDefaultCompletionCmd()
	table := header("Command", "Does", "Flags")
	var add func(parent *cobra.Command)
	add = func(parent *cobra.Command) {
		for _, cmd := range parent.Commands() {
			switch {
			case cmd.Hidden:
			case cmd.HasSubCommands() && cmd.Name() != "completion":
				add(cmd)
			default:
				table += row(fmt.Sprintf("`%s %s`", parent.CommandPath(), cmd.Use), cmd.Short, flagList(cmd))
			}
		}
	}
	add(root)
	return table
}

func flagList(cmd *cobra.Command) string {
	var described []string
	cmd.Flags().AddFlagSet(cmd.InheritedFlags())
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden && f.Name != "config" {
			value, usage := pflag.UnquoteUsage(f)
			described = append(described, fmt.Sprintf("`%s`: %s", strings.TrimSpace("--"+f.Name+" "+value), usage))
		}
	})
	return strings.Join(described, "<br>")
}

func toolTable() string {
	address := []string{"workflowHandle", "sessionId", "pageId", "workflowId", "idempotencyKey"}
	table := header("Tool", "Does", "Arguments", "Needs", "Class", "Envelope kind")
	for _, tool := range wire.Tools() {
		schema := tool.InputSchema()
		var arguments, needs []string
		for _, name := range schema.PropertyOrder {
			if slices.Contains(schema.Required, name) {
				arguments = append(arguments, "**"+name+"**")
			} else if !tool.OnPage || !slices.Contains(address, name) {
				arguments = append(arguments, name)
			}
		}
		for _, capability := range slices.Concat(tool.Needs, []wire.Capability{tool.Gate}) {
			needs = append(needs, string(capability))
		}
		name := "`" + tool.Name + "`"
		if tool.Core {
			name += " (core)"
		}
		table += row(name, tool.Description, strings.Join(arguments, ", "), strings.TrimSpace(strings.Join(needs, " ")), string(tool.Class), tool.Kind)
	}
	return table
}

func routeTable(t *testing.T) string {
	var document struct {
		Paths map[string]map[string]struct {
			Summary    string
			Parameters []struct{ Name, In string }
		}
	}
	data, err := json.Marshal(httpapi.OpenAPI(""))
	if err == nil {
		err = json.Unmarshal(data, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	table := header("Route", "Does", "Query")
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for _, method := range slices.Sorted(maps.Keys(document.Paths[path])) {
			operation := document.Paths[path][method]
			var query []string
			for _, parameter := range operation.Parameters {
				if parameter.In == "query" {
					query = append(query, parameter.Name)
				}
			}
			table += row(fmt.Sprintf("`%s %s`", strings.ToUpper(method), path), operation.Summary, strings.Join(query, ", "))
		}
	}
	return table
}
