package uitest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"bobby/backend/browser/browsertest"
	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/daemon"
	"bobby/backend/desktop"
	"bobby/backend/disk"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

const patience = 60 * time.Second

// eventually waits until describe returns "", which means that nothing is wrong any more.
func eventually(t *testing.T, describe func() string) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		wrong := describe()
		if wrong == "" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(wrong)
		}
	}
}

// unless is what is wrong when a condition does not hold.
func unless(holds bool, format string, args ...any) string {
	if holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// owner is a person with a fresh account, and the bobby home in it.
type owner struct {
	t       *testing.T
	account string
	home    config.Home
}

const configComment = "# A comment of the owner's own."

func newOwner(t *testing.T) owner {
	t.Helper()
	browser := browsertest.Chromium.Executable(t)
	browsertest.Chromium.Browser(t) // the shared browser must not start inside this account
	o := owner{t: t, account: t.TempDir()}
	o.home = config.Home(filepath.Join(o.account, ".config", "bobby"))
	t.Setenv("HOME", o.account)
	t.Setenv("XDG_CONFIG_HOME", filepath.Dir(string(o.home)))
	t.Setenv(config.HomeEnv, string(o.home))
	t.Setenv("OPENAI_API_KEY", "")
	secrettest.None(t)
	o.writeConfig(fmt.Sprintf("%s\n[server]\nport = 0\n\n[browser]\nexecutable = %q\n", configComment, browser))
	return o
}

func (o owner) writeConfig(text string) {
	o.t.Helper()
	must(o.t, disk.WriteFile(o.home.ConfigFile(), []byte(text)))
}

func (o owner) read(path string) string {
	o.t.Helper()
	content, err := os.ReadFile(path)
	must(o.t, err)
	return string(content)
}

// ask makes an owner's call as the CLI does, apart from the app.
func ask[In, Out any](o owner, op wire.Op[In, Out], in In) Out {
	o.t.Helper()
	out, err := client.Do(o.t.Context(), client.New(o.home), op, in)
	if err != nil {
		o.t.Fatalf("%s: %v", op.Name, err)
	}
	return out
}

func (o owner) status() wire.RuntimeStatus {
	o.t.Helper()
	return ask(o, wire.OpStatus, wire.None{})
}

// agent calls a tool, with arguments made from a format.
func (o owner) agent(name, tool, format string, args ...any) wire.Outcome {
	o.t.Helper()
	return ask(o, wire.OpCallTool, wire.ToolRequest{Agent: name, Tool: tool, Args: json.RawMessage(fmt.Sprintf(format, args...))}).Outcome
}

// desk is the part of the system that the app reaches through its window.
type desk struct {
	mu        sync.Mutex
	clipboard string
	folder    string // what the owner will pick
	raised    int
}

func (d *desk) Raise() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.raised++
}

func (d *desk) Notify(desktop.Notification) {}

func (d *desk) Copy(text string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.clipboard = text
	return nil
}

func (d *desk) ChooseSheet() (string, error) { return d.folder, nil }

func (d *desk) ChooseFolder(string) (string, error) { return d.folder, nil }

func (d *desk) state() (clipboard string, raised int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.clipboard, d.raised
}

// openApp starts the app's backend, and waits for its first pulse.
func (o owner) openApp() (*desktop.Backend, *desk) {
	o.t.Helper()
	system := &desk{folder: o.t.TempDir()}
	app, err := desktop.Open(o.t.Context(), daemon.Options{Home: o.home}, system)
	must(o.t, err)
	o.t.Cleanup(func() { must(o.t, app.Close()) })
	_, err = client.Do(o.t.Context(), app, desktop.OpPulse, desktop.PulseQuery{})
	must(o.t, err)
	return app, system
}
