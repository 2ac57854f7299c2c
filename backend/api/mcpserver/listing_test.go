package mcpserver_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/api/mcpserver"
	"bobby/backend/auth"
	"bobby/backend/disk"
	"bobby/backend/hosts"
	"bobby/backend/wire"
)

func TestTheFirstListFitsItsBudget(t *testing.T) {
	listed, err := json.Marshal(mcpserver.Listing(auth.Agent(auth.Local, wire.CapVisionAssist, wire.CapJavaScriptEvaluate), false))
	t.Logf("tools/list is %d bytes", len(listed))
	if err != nil || len(listed) > 20_000 {
		t.Errorf("it must fit in 20,000 bytes: %v", err)
	}
}

func TestTheFirstListHoldsEveryToolThatAModelIsToldOf(t *testing.T) {
	told := []string{mcpserver.Instructions, string(hosts.Skill)}
	sentence := regexp.MustCompile(`"[^"\n]* [^"\n]*"`)
	structTag := regexp.MustCompile("`json:.*`")
	speaks := regexp.MustCompile(`\b(wire|runtime|intent|browser|widget|rows|verify|submits|routine)[/\\]`)
	err := disk.WalkFiles("../..", func(path string, _ fs.FileInfo) error {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || !speaks.MatchString(path) {
			return nil
		}
		source, err := os.ReadFile(path)
		told = append(told, sentence.FindAllString(structTag.ReplaceAllString(string(source), ""), -1)...)
		return err
	})
	if err != nil || len(told) < 200 {
		t.Fatalf("read %d sentences, %v", len(told), err)
	}
	for _, tool := range wire.Tools() {
		name := regexp.MustCompile(`[ \x60]` + tool.Name + `\b`)
		for _, text := range told {
			if !tool.Core && strings.Contains(text, tool.Name) && name.MatchString(text) {
				t.Errorf("%s is not in the first list, but is named in %.200s", tool.Name, text)
			}
		}
	}
}

func TestAModelsHostGetsTextAloneAndAProgramGetsBoth(t *testing.T) {
	for _, tc := range []struct {
		asked  wire.Results
		client string
		want   wire.Results
	}{
		{"", "claude-code", wire.ResultsText},
		{"", "codex-mcp-client", wire.ResultsText},
		{"", "my-script", wire.ResultsStructured},
		{wire.ResultsText, "my-script", wire.ResultsText},
		{wire.ResultsStructured, "claude-code", wire.ResultsStructured},
	} {
		form := mcpserver.ResultsFor(tc.asked, &mcp.Implementation{Name: tc.client})
		result := mcpserver.Result(wire.ToolReply{Pictures: [][]byte{{1}}}, form)
		if form != tc.want || len(result.Content) != 2 || (result.StructuredContent == nil) != (form == wire.ResultsText) {
			t.Errorf("%+v got %s: %+v", tc, form, result)
		}
	}
}
