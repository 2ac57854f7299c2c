package profile

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bobby/backend/auth"
	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/wire"
)

// The test binary, started with these, is a runtime for a test to kill.
const (
	victimHome    = "PROFILE_TEST_HOME"
	victimBrowser = "PROFILE_TEST_BROWSER"
)

func runVictim(home config.Home, browser string) {
	pool := NewPool(home, func() config.Browser {
		return config.Browser{Headless: true, Executable: browser, FirefoxExecutable: browser}
	})
	_, err := pool.Open(context.Background(), Request{Profile: "mine", Principal: auth.Local})
	fmt.Println(err)
	_, _ = os.Stdin.Read(make([]byte, 1))
	os.Exit(0)
}

// startVictim returns once another process has the profile "mine" in use.
func (r *rig) startVictim(browser string) (kill func()) {
	victim := exec.Command(os.Args[0])
	victim.Env = append(os.Environ(), victimHome+"="+string(r.home), victimBrowser+"="+browser)
	_, err := victim.StdinPipe()
	r.must(err)
	if said := r.firstLine(victim); said != "<nil>" {
		r.t.Fatal(said)
	}
	return func() { _, _ = victim.Process.Kill(), victim.Wait() }
}

// firstLine starts a program that ends with the test.
func (r *rig) firstLine(cmd *exec.Cmd) string {
	output, err := cmd.StdoutPipe()
	r.must(err)
	r.background(cmd)
	line, err := bufio.NewReader(output).ReadString('\n')
	r.must(err)
	return strings.TrimSpace(line)
}

func (r *rig) background(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	r.must(cmd.Start())
	r.t.Cleanup(func() {
		if cmd.ProcessState == nil {
			_, _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Wait()
		}
	})
}

func TestNoChromiumOutlivesAKilledRuntime(t *testing.T) {
	r := newRig(t)
	r.pair(wire.Pairing{ID: "mine", Engine: wire.Chromium})
	kill := r.startVictim(r.settings.Executable)
	_, err := r.tryOpen("mine")
	r.refused(err, wire.BrowserLaunchFailed, "already open")
	kill()
	r.until("the browser exit", func() bool { return !running(r.lastBrowser()) })
	r.restart()
	<-r.tidied
	equal(t, "nothing disposable is left", isEmpty(filepath.Dir(r.scratch)), true)
	r.lease("mine")
}

func preferences(t *testing.T, dir string) map[string]string {
	data, err := os.ReadFile(filepath.Join(dir, "prefs.js"))
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if name, value, ok := strings.Cut(strings.TrimPrefix(line, `user_pref("`), `", `); ok {
			found[name] = strings.TrimSuffix(strings.TrimSpace(value), ");")
		}
	}
	return found
}

func TestFirefoxPreferencesAreAsTheyWereAfterUnpairing(t *testing.T) {
	const user = "// my own\r\nuser_pref(\"browser.startup.homepage\", \"about:blank\");"
	r := newRig(t)
	dir := dirWith(t, map[string]string{"user.js": user, "prefs.js": `user_pref("browser.link.open_newwindow", 1);
user_pref("signon.rememberSignons", false);
user_pref("privacy.trackingprotection.enabled", true);
`})
	before := preferences(t, dir)
	r.pair(wire.Pairing{ID: "mine", Engine: wire.Firefox, Dir: dir})
	unharmed := func(when string) {
		t.Helper()
		after := preferences(t, dir)
		for name, value := range before {
			equal(t, when+": "+name, after[name], value)
		}
		// Firefox keeps notes of its own on any start, but none of these.
		for name := range after {
			for _, family := range []string{
				"remote.", "focusmanager.", "dom.file.", "dom.input_events.", "dom.disable_", "ui.", "browser.formfill.", "browser.download.dir",
				"browser.safebrowsing.malware", "browser.safebrowsing.phishing", "security.fileuri.", "extensions.update.", "services.settings.server",
			} {
				if strings.HasPrefix(name, family) {
					t.Errorf("%s: %s was left in the profile", when, name)
				}
			}
		}
		kept, _ := os.ReadFile(filepath.Join(dir, "user.js"))
		equal(t, when+": user.js", string(kept), user)
	}

	// A launcher that forks leaves Firefox running when the runtime is killed.
	forking := filepath.Join(t.TempDir(), "firefox")
	r.must(os.WriteFile(forking, fmt.Appendf(nil, "#!/bin/sh\n'%s' \"$@\" 2>/dev/null &\nwait\n", r.settings.FirefoxExecutable), 0o700))
	kill := r.startVictim(forking)
	_, err := r.tryOpen("mine")
	r.refused(err, wire.BrowserLaunchFailed, "already open")
	_, err = r.Remove(r.ctx, "mine", nil)
	r.refused(err, wire.InvalidRequest, "still open")
	kill()
	orphan := r.lastBrowser()
	equal(t, "Firefox was left running", running(orphan), true)
	r.restart()
	<-r.tidied
	r.until("the orphan exit", func() bool { return !running(orphan) })
	unharmed("after a crash")

	r.titleAt(r.lease("mine"), account(t))
	r.remove("mine")
	unharmed("after unpairing")
	if len(preferences(t, dir)) <= len(before) {
		t.Error("Firefox never saved its preferences, so this proves nothing")
	}
}

// theirBrowser starts a browser as a person would, and returns its debugging address.
func (r *rig) theirBrowser(engine wire.Engine) (address string) {
	dir := r.t.TempDir()
	if engine == wire.Firefox {
		r.background(exec.Command(r.settings.FirefoxExecutable, "--headless", "--no-remote", "--profile", dir, "--remote-debugging-port", "0"))
	} else {
		r.background(exec.Command(r.settings.Executable, "--headless", "--no-sandbox", "--user-data-dir="+dir, "--remote-debugging-port=0", "about:blank"))
	}
	r.until("a debugging port", func() bool {
		var bidi struct {
			Port int `json:"ws_port"`
		}
		if data, _ := os.ReadFile(filepath.Join(dir, "WebDriverBiDiServer.json")); json.Unmarshal(data, &bidi) == nil {
			address = fmt.Sprintf("ws://127.0.0.1:%d", bidi.Port)
		} else if data, _ := os.ReadFile(filepath.Join(dir, "DevToolsActivePort")); strings.Contains(string(data), "\n") {
			address = "http://127.0.0.1:" + strings.Fields(string(data))[0]
		}
		return address != ""
	})
	return address
}

func TestAnAttachedBrowserKeepsRunning(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r *rig, engine wire.Engine) {
		site := account(t)
		r.pair(wire.Pairing{ID: "theirs", Engine: engine, URL: "ws" + strings.TrimPrefix(site, "http") + "/?key=hunter2"})
		_, err := r.tryOpen("theirs")
		r.refused(err, wire.BrowserLaunchFailed, "could not attach")
		equal(t, "the failure shows the key", strings.Contains(err.Error(), "hunter2"), false)

		r.pair(wire.Pairing{ID: "theirs", Engine: engine, URL: r.theirBrowser(engine)})
		equal(t, "doctor", r.severities()["profile:theirs"], wire.SeverityOK)
		r.titleAt(r.lease("theirs"), site+"/in")
		r.restart()
		equal(t, "attached again", r.titleAt(r.lease("theirs"), site), "ada")
		r.remove("theirs")
		equal(t, "it still runs", running(r.lastBrowser()), true)
	})
}

func TestShowLendsTheProfileToItsOwner(t *testing.T) {
	r := newRig(t)
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("DISPLAY", "")
	for _, engine := range browsertest.Engines(t) {
		r.pair(wire.Pairing{ID: "my-" + engine.Name, Engine: wire.Engine(engine.Name)})
		r.refused(r.Show(r.ctx, "my-"+engine.Name, nil), wire.BrowserLaunchFailed, "no display")
	}
	t.Setenv("DISPLAY", ":"+r.firstLine(exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")))
	for _, engine := range browsertest.Engines(t) {
		id, closed := "my-"+engine.Name, make(chan struct{})
		r.must(r.Show(r.ctx, id, func() { close(closed) }))
		equal(t, "busy", r.Busy(), true)
		_, err := r.tryOpen(id)
		r.refused(err, wire.BrowserLaunchFailed, "already open")
		r.must(syscall.Kill(r.lastBrowser(), syscall.SIGKILL))
		<-closed
		equal(t, "busy afterwards", r.Busy(), false)
	}
	r.settings.Headless = false
	equal(t, "an agent's page in a window", r.titleAt(r.lease("my-"+browsertest.Engines(t)[0].Name), account(t)), "nobody")
	r.must(r.Close(r.ctx))
}
