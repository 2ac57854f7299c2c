package uitest

import (
	"bytes"
	"net"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"bobby/backend/secret"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

const bobby = "../../../build/bin/bobby"

// program is the built app, started as a double click would start it.
type program struct {
	t      *testing.T
	cmd    *exec.Cmd
	output bytes.Buffer
	exited chan struct{}
	err    error // set before exited closes
}

func launch(t *testing.T, args ...string) *program {
	t.Helper()
	p := &program{t: t, cmd: exec.CommandContext(t.Context(), bobby, args...), exited: make(chan struct{})}
	p.cmd.Env = append(p.cmd.Environ(), "NO_AT_BRIDGE=1", "GTK_THEME=Adwaita")
	p.cmd.Stdout, p.cmd.Stderr = &p.output, &p.output
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(syscall.SIGTERM) }
	p.cmd.WaitDelay = patience
	if err := p.cmd.Start(); err != nil {
		t.Fatalf("%v; run `make build` first", err)
	}
	go func() {
		p.err = p.cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		if <-p.exited; t.Failed() {
			t.Logf("bobby %v ended with %v, and wrote:\n%s", args, p.err, &p.output)
		}
	})
	return p
}

func (p *program) seeCleanExit() {
	p.t.Helper()
	eventually(p.t, func() string { return unless(isClosed(p.exited), "the app goes on") })
	must(p.t, p.err)
}

func seePort(t *testing.T, url string, open bool) {
	t.Helper()
	eventually(t, func() string {
		conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err == nil {
			conn.Close()
		}
		return unless((err == nil) == open, "the port is open: %t", err == nil)
	})
}

func TestTheTrayRunsTheApp(t *testing.T) {
	o := newOwner(t)
	screen, tray := startDisplay(t), startPanel(t, secrettest.Start(t).Bus)
	app := launch(t)
	tray.adopt()
	screen.seeWindow(true)
	tray.seeState("Ready for agents", wire.StateIdle)
	status := o.status()
	seePort(t, status.URL, true)
	tray.click("Copy MCP URL")
	screen.seeClipboard(status.MCPURL)

	tray.click("Serve")
	seePort(t, status.URL, false)
	tray.seeState("Paused", wire.StatePaused)
	if refused := o.agent("local", "workflow_start", `{}`); refused.Error == nil || !strings.Contains(refused.Error.Message, "paused") {
		t.Errorf("while paused, an agent got %+v", refused)
	}
	tray.click("Serve")
	seePort(t, status.URL, true)
	tray.seeChecked("Serve", true)

	handle := o.browse("local", startShop(t))
	o.submitUnconfirmed("local", handle)
	tray.seeState("Needs attention", wire.StateAttention)

	tray.click("Vision")
	eventually(t, func() string { return unless(!o.status().Vision, "Vision is still on") })

	screen.closeWindow()
	screen.seeWindow(false)
	tray.click("Open bobby")
	screen.seeWindow(true)

	tray.click("Quit")
	app.seeCleanExit()
	seePort(t, status.URL, false)

	app = launch(t, "app", "--hidden")
	tray.adopt()
	tray.seeChecked("Serve", true)
	tray.seeChecked("Vision", false)
	screen.seeWindow(false)
	launch(t).seeCleanExit()
	screen.seeWindow(true)
	must(t, app.cmd.Process.Signal(syscall.SIGTERM))
	app.seeCleanExit()
}

func TestAKeyTypedIntoTheRealWindowComesBackFromTheKeyring(t *testing.T) {
	// Where the window draws the Connect and Test buttons, at its opening size.
	const key, connectX, testX = "canary-key-8106", 726, 306
	o := newOwner(t)
	secrettest.Start(t)
	screen, model := startDisplay(t), startModel(t)
	app := launch(t)
	screen.seeWindow(true)

	eventually(t, func() string {
		screen.xdotool("key", "ctrl+5")
		_, found := screen.primaryButton(connectX)
		return unless(found, "the Vision screen never came")
	})
	screen.clickPrimaryButton(connectX)
	screen.xdotool("key", "Right", "Tab")
	screen.xdotool("type", model.URL+"\t"+key)
	screen.xdotool("key", "Return")
	screen.clickPrimaryButton(testX)

	eventually(t, func() string { return unless(len(model.Calls()) > 0, "the model was never called") })
	name := ask(o, wire.OpVisionStatus, wire.None{}).Connection.TokenEnv
	if stored, err := secret.Key(t.Context(), name); stored != key || model.Calls()[0].Bearer != "Bearer "+key {
		t.Errorf("the keyring holds %q (%v), and the model got %q", stored, err, model.Calls()[0].Bearer)
	}

	// With no tray to come back from, closing the window quits.
	screen.closeWindow()
	app.seeCleanExit()
	o.checkNotOnDisk(key)
	if strings.Contains(app.output.String(), key) {
		t.Error("the app printed the key")
	}
}

func TestWithNoDisplayBobbySaysSoAndServes(t *testing.T) {
	o := newOwner(t)
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	app := launch(t)
	eventually(t, func() string { return unless(o.running(), "nothing runs") })
	ask(o, wire.OpStop, wire.None{})
	app.seeCleanExit()
	if !strings.Contains(app.output.String(), "no display") {
		t.Errorf("it wrote %q", &app.output)
	}
}

func TestAProfileOpensOnTheDisplayForSigningIn(t *testing.T) {
	o := newOwner(t)
	startDisplay(t)
	w := o.openWindow("Profiles")
	ask(o, wire.OpProfilePair, wire.Pairing{ID: "work", Engine: wire.Chromium})
	w.click("Open to sign in: work")
	w.see("Open for you")
	eventually(t, func() string {
		return unless(exec.Command("xdotool", "search", "--onlyvisible", "--class", "chrom").Run() == nil, "no browser window is shown")
	})
}
