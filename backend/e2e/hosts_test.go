//go:build hosts

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

// agentHost is a real program that runs agents. `make test-hosts` installs them, and builds bobby.
type agentHost struct {
	id  string
	api dialect
	// config is its own settings, which `bobby install` adds to. %[1]s is the model's URL.
	configFile, config string
	command            []string
}

var agentHosts = []agentHost{{
	id: "claude-code", api: anthropicMessages, configFile: ".claude.json", config: `{"hasCompletedOnboarding": true, "note": "%[1]s"}`,
	command: []string{"@anthropic-ai/claude-code/cli-wrapper.cjs", "-p", "Place the order.", "--allowedTools", "mcp__bobby"},
}, {
	id: "codex", api: openAIResponses, configFile: ".codex/config.toml",
	config: `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "%[1]s/v1"
wire_api = "responses"

[mcp_servers.bobby]
default_tools_approval_mode = "approve"
required = true
`,
	command: []string{"@openai/codex/bin/codex.js", "exec", "--skip-git-repo-check", "Place the order."},
}}

// start installs bobby in a fresh account, lets edit change the host's config, and runs the host until it first asks its model.
func (a agentHost) start(t *testing.T, h *home, edit func(string) string) (*scriptedModel, prompt) {
	t.Helper()
	model, account := newModel(t, a.api), t.TempDir()
	root, err := filepath.Abs(filepath.Join("..", "..", "build"))
	check(t, err)
	// Nothing of the real account's environment reaches the host.
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + account, config.HomeEnv + "=" + string(h.dir),
		"HTTPS_PROXY=" + model.url, "HTTP_PROXY=" + model.url, "NO_PROXY=127.0.0.1,localhost",
		"ANTHROPIC_BASE_URL=" + model.url, "ANTHROPIC_API_KEY=scripted", "ENABLE_TOOL_SEARCH=false",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1",
	}
	configFile := filepath.Join(account, a.configFile)
	check(t, disk.WriteFile(configFile, fmt.Appendf(nil, a.config, model.url)))
	install := exec.Command(filepath.Join(root, "bin", "bobby"), "install", "--host", a.id)
	install.Env = env
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("bobby install: %v\n%s", err, output)
	}
	installed, err := os.ReadFile(configFile)
	check(t, err)
	check(t, disk.WriteFile(configFile, []byte(edit(string(installed)))))

	var output bytes.Buffer
	host := exec.Command("node", append([]string{filepath.Join(root, "hosts", "node_modules", a.command[0])}, a.command[1:]...)...)
	host.Env, host.Dir, host.Stdout, host.Stderr, host.WaitDelay = env, account, &output, &output, time.Second
	check(t, host.Start())
	// The test's end makes the model say its last word, on which the host exits.
	t.Cleanup(func() {
		defer time.AfterFunc(patience, func() { _ = host.Process.Signal(os.Interrupt) }).Stop()
		if err := host.Wait(); err != nil || t.Failed() {
			t.Errorf("%s ended with %v:\n%s", a.id, err, &output)
		}
	})
	return model, model.awaitPrompt()
}

// told fails unless the model was sent every text, and no structured outcome.
func told(t *testing.T, sent prompt, texts ...string) prompt {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(sent.result, text) || strings.Contains(sent.result, `"evidence"`) {
			t.Fatalf("the model was sent this, and not terse text with %s:\n%s", text, sent.result)
		}
	}
	return sent
}

func TestWhatARealHostTellsItsModel(t *testing.T) {
	for _, host := range agentHosts {
		t.Run(host.id, func(t *testing.T) {
			h, shop := newHome(t), shoptest.Start(t)
			model, first := host.start(t, h, func(installed string) string { return installed })
			for _, tool := range wire.Tools() {
				if allowed := tool.Gate == "" && !slices.Contains(tool.Needs, wire.CapJavaScriptEvaluate); tool.Core && allowed && !slices.Contains(first.tools, tool.Name) {
					t.Errorf("the model was not offered %s", tool.Name)
				}
			}
			if !regexp.MustCompile(`Drive a real browser|bobby/SKILL.md`).MatchString(first.raw) {
				t.Error("the model was not told of the skill")
			}

			basket := shop.Order("basket")
			started := told(t, model.call("workflow_start", obj{"url": strings.TrimPrefix(basket.URL, "http://")}), `> textbox "Name"`)
			handle := regexp.MustCompile(`wf_\w+`).FindString(started.result)
			told(t, model.call("workflow_run", on(handle, obj{"steps": []obj{
				{"tool": "intent_fill", "args": fillName()}, {"tool": "intent_submit_and_verify", "args": encoded(placeOrder())},
			}})), "intent_submit_and_verify completed")
			if shot := told(t, model.call("screenshot", on(handle, nil)), "screenshot 1280x800"); shot.pictures != 1 || basket.Posts() != 1 {
				t.Errorf("the model was sent %d pictures, and the shop %d orders", shot.pictures, basket.Posts())
			}

			model.call("navigate", on(handle, obj{"url": shop.Page(`<p>Ada <a href="/echo?who=Ada">Edit</a><p>Bo <a href="/echo?who=Bo">Edit</a>`)}))
			refused := told(t, model.call("intent_follow", on(handle, obj{"purpose": "Edit"})), "targetAmbiguous", "next: ", "ref=")
			ref := regexp.MustCompile(`ref=(\w+) in "Bo`).FindStringSubmatch(refused.result)
			if ref == nil {
				t.Fatalf("no candidate is Bo's:\n%s", refused.result)
			}
			told(t, model.call("intent_follow", on(handle, obj{"purpose": "Edit", "hints": obj{"ref": ref[1]}})), "completed", "Received Bo")

			h.must("stop")
			// Nothing marks the moment at which a host would have started it again.
			time.Sleep(3 * time.Second)
			if h.status().Running {
				t.Error("the idle host undid the stop")
			}
			told(t, model.call("inspect", on(handle, nil)), "notFound", "workflow_start")
		})
	}
}

func TestAnEntryFromAnEarlierInstallGetsTextToo(t *testing.T) {
	for _, host := range agentHosts {
		t.Run(host.id, func(t *testing.T) {
			model, _ := host.start(t, newHome(t), func(installed string) string {
				if !strings.Contains(installed, wire.ResultsEnv) {
					t.Fatalf("the install wrote %s", installed)
				}
				return strings.ReplaceAll(installed, wire.ResultsEnv, "UNUSED")
			})
			told(t, model.call("workflow_start", obj{"url": newBasket(t).URL}), `> textbox "Name"`)
		})
	}
}
