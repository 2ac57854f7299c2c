package e2e

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"bobby/backend/config"
	"bobby/backend/demo"
	"bobby/backend/wire"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^ *```([^\n]*)\n(.*?)^ *```$")
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)[#)]`)
)

// manualPage is a page of the manual, with its fenced blocks by the words on their fence.
type manualPage struct {
	path, prose string
	blocks      map[string][]string
}

func eachManualPage(t *testing.T, test func(*testing.T, manualPage)) {
	paths, err := filepath.Glob("../../docs/*.md")
	check(t, err)
	for _, path := range append(paths, "../../README.md", "../../bench/README.md", "../hosts/SKILL.md") {
		text, err := os.ReadFile(path)
		check(t, err)
		page := manualPage{path: path, prose: fencedBlock.ReplaceAllString(string(text), ""), blocks: map[string][]string{}}
		for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
			page.blocks[block[1]] = append(page.blocks[block[1]], block[2])
		}
		t.Run(strings.TrimLeft(path, "./"), func(t *testing.T) { test(t, page) })
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	eachManualPage(t, func(t *testing.T, page manualPage) {
		for _, link := range relativeLink.FindAllStringSubmatch(page.prose, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page.path), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestTheManualsConfigsLoad(t *testing.T) {
	eachManualPage(t, func(t *testing.T, page manualPage) {
		for _, block := range page.blocks["toml"] {
			file := filepath.Join(t.TempDir(), "config.toml")
			check(t, os.WriteFile(file, []byte(block), 0o600))
			if _, err := config.Load(file); err != nil {
				t.Errorf("%v in\n%s", err, block)
			}
		}
	})
}

func TestTheManualsToolCallsAreValid(t *testing.T) {
	eachManualPage(t, func(t *testing.T, page manualPage) {
		for _, block := range page.blocks["json"] {
			for values := json.NewDecoder(strings.NewReader(block)); values.More(); {
				var value any
				if err := values.Decode(&value); err != nil {
					t.Fatalf("%v in\n%s", err, block)
				}
				checkCalls(t, value)
			}
		}
	})
}

// checkCalls decodes every MCP call, workflow step and envelope command within a JSON value.
func checkCalls(t *testing.T, value any) {
	members, _ := value.([]any)
	if object, ok := value.(map[string]any); ok {
		members = slices.Collect(maps.Values(object))
		if err := decodeAsCall(t, object); err != nil {
			t.Errorf("%v in %v", err, object)
		}
	}
	for _, member := range members {
		checkCalls(t, member)
	}
}

func decodeAsCall(t *testing.T, object map[string]any) (err error) {
	raw := func(value any) json.RawMessage {
		data, err := json.Marshal(value)
		check(t, err)
		return data
	}
	text := func(value any) string { return decode[string](t, raw(value)) }
	command, _ := object["input"].(map[string]any)
	switch {
	case object["arguments"] != nil:
		_, err = wire.DecodeCall(text(object["name"]), raw(object["arguments"]))
	case object["tool"] != nil && object["args"] != nil:
		_, err = wire.DecodeCall(text(object["tool"]), raw(object["args"]))
	case command["input"] != nil:
		_, err = wire.DecodeCommand(wire.Family(text(object["kind"])), text(command["kind"]), raw(command["input"]))
	}
	return err
}

func TestTheManualsCommandLinesExist(t *testing.T) {
	h := newHome(t)
	eachManualPage(t, func(t *testing.T, page manualPage) {
		for _, args := range bobbyCommands(t, strings.Join(page.blocks["sh"], "\n")) {
			// Flags are parsed before help is shown. The help of a group means that its subcommand is unknown.
			help := h.run(append(args, "--help")...)
			if help.code != 0 || (len(args) > 0 && strings.Contains(help.stdout, "Available Commands:")) {
				t.Errorf("bobby %s: %s", strings.Join(args, " "), help.stderr)
			}
		}
	})
}

// bobbyCommands returns the arguments of each call of bobby in a script, without running it.
func bobbyCommands(t *testing.T, script string) (commands [][]string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	check(t, err)
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || filepath.Base(call.Args[0].Lit()) != "bobby" {
			continue
		}
		var args []string
		for _, word := range call.Args[1:] {
			arg, _ := expand.Literal(nil, word) // what a variable or a command would give is left empty
			args = append(args, arg)
		}
		commands = append(commands, args)
	}
	return commands
}

func TestTheManualsShellExamplesRun(t *testing.T) {
	site, err := demo.StartSite()
	check(t, err)
	defer site.Close()
	program, err := os.Executable()
	check(t, err)
	bin := t.TempDir()
	check(t, os.Symlink(program, filepath.Join(bin, "bobby")))

	eachManualPage(t, func(t *testing.T, page manualPage) {
		script := strings.Join(page.blocks["sh run"], "\n")
		if script == "" {
			return
		}
		h := newHome(t)
		ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
		defer cancel()
		shell := exec.CommandContext(ctx, "sh", "-exc", script)
		shell.Dir, shell.WaitDelay = h.asNewUser(), time.Second
		shell.Env = append(slices.Clone(h.env), "SITE="+site.URL, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		if output, err := shell.CombinedOutput(); err != nil {
			t.Errorf("%v:\n%s", err, output)
		}
	})
}
