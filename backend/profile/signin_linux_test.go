package profile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

// wrap returns a launcher that runs some shell, in which $BROWSER is the real one.
func (r *rig) wrap(browser, script string) string {
	path := filepath.Join(r.t.TempDir(), "browser")
	r.must(os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nBROWSER='%s'\n%s\n", browser, script), 0o700))
	return path
}

func TestASignInByHandOutlivesItsWindowAndLaterRuns(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r *rig, engine wire.Engine) {
		t.Setenv("WAYLAND_DISPLAY", "")
		t.Setenv("DISPLAY", ":"+r.firstLine(exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")))
		site, forAgents := account(t), r.settings
		// The owner's visit to the sign-in page, which sets a cookie with no expiry.
		r.settings.Executable = r.wrap(forAgents.Executable, `exec "$BROWSER" "$@" `+site+"/in")
		r.settings.FirefoxExecutable = r.wrap(forAgents.FirefoxExecutable, `exec "$BROWSER" "$@" `+site+"/in")
		mine := r.pair(wire.Pairing{ID: "mine", Engine: engine})
		if engine == wire.Firefox {
			// A person would click through these prompts.
			r.must(os.WriteFile(filepath.Join(mine.Dir, "user.js"), []byte(`user_pref("termsofuse.bypassNotification", true);
user_pref("datareporting.policy.dataSubmissionPolicyBypassNotification", true);
user_pref("browser.warnOnQuitShortcut", false);
user_pref("browser.aboutwelcome.enabled", false);`), 0o600))
		}
		closed := make(chan struct{})
		r.must(r.Show(r.ctx, "mine", func() { close(closed) }))
		r.until("the owner close the window", func() bool {
			// It fails until the page is there.
			_ = exec.CommandContext(r.ctx, "xdotool", "search", "--onlyvisible", "--name", "^ada ", "windowfocus", "--sync", "key", "ctrl+shift+w").Run()
			time.Sleep(200 * time.Millisecond) // a search costs too much to make at every poll
			return !running(r.lastBrowser())
		})
		<-closed
		r.settings = forAgents
		first := r.lease("mine")
		equal(t, "who the agent is", r.titleAt(first, site), "ada")
		r.must(first.Close(r.ctx))
		r.restart()
		equal(t, "who the next run's agent is", r.titleAt(r.lease("mine"), site), "ada")
		r.must(r.Close(r.ctx))
	})
}

func TestTheEverydayChromeIsUsedAndLeftRunning(t *testing.T) {
	r := newRig(t)
	t.Setenv("CHROME_CONFIG_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	dir, site := filepath.Join(os.Getenv("CHROME_CONFIG_HOME"), "chromium"), account(t)
	start := func(flags ...string) {
		r.background(exec.Command(r.settings.Executable, append(flags, "--headless", "--no-sandbox", "--user-data-dir="+dir, site+"/in?for=600")...))
	}
	signedIn := func() bool {
		return r.describe(profile{Running: true}).Problem == "" && r.titleAt(r.lease("daily"), site) == "ada"
	}

	r.pair(wire.Pairing{ID: "daily", Engine: wire.Chromium, Running: true})
	_, err := r.tryOpen("daily")
	r.refused(err, wire.BrowserLaunchFailed, "chrome://inspect/#remote-debugging")

	start("--remote-debugging-port=0")
	r.until("the owner's sign-in", signedIn)
	lease, first := r.lease("daily"), r.lastBrowser()
	r.hosts["daily"].stopIfIdle()
	r.must(syscall.Kill(first, syscall.SIGTERM))
	r.ended(lease)
	r.until("Chrome exit", func() bool { return !running(first) })

	start("--remote-debugging-port=0")
	r.until("the sign-in after a restart", signedIn)
	r.remove("daily")
	r.restart()
	equal(t, "it still runs, on its own folder", running(r.lastBrowser()) && exists(dir, "Default"), true)
}

func TestCookiesThatNeedTheKeyringOutliveARuntimeWithoutIt(t *testing.T) {
	r := newRig(t)
	keyring, site := secrettest.Start(t), account(t)
	t.Setenv("XDG_CURRENT_DESKTOP", "")
	t.Setenv("DESKTOP_SESSION", "")
	bare := r.settings.Executable
	r.settings.Executable = r.wrap(bare, `exec "$BROWSER" "$@" --password-store=gnome-libsecret`)
	r.pair(wire.Pairing{ID: "mine", Engine: wire.Chromium})
	r.titleAt(r.lease("mine"), site+"/in?for=600")
	r.restart()

	r.settings.Executable = bare
	secrettest.None(t)
	_, err := r.tryOpen("mine")
	r.refused(err, wire.BrowserLaunchFailed, "would erase them")

	name, address, _ := strings.Cut(keyring.Env[0], "=")
	t.Setenv(name, address)
	equal(t, "with the bus, but no desktop's name", r.titleAt(r.lease("mine"), site), "ada")
	r.must(r.Close(r.ctx))
}

// The launcher stands in for a Snap, which may use only the parts of the home that are not hidden.
func TestASnapGetsFoldersThatItCanRead(t *testing.T) {
	r := newRig(t)
	t.Setenv("HOME", t.TempDir())
	r.pair(wire.Pairing{ID: "earlier", Engine: wire.Chromium})
	r.settings.Executable = r.wrap(r.settings.Executable, `# /snap/bin/chromium
case "$*" in *"--user-data-dir=$HOME/snap/chromium/common/"*) exec "$BROWSER" "$@";; esac; exit 21`)
	mine := r.pair(wire.Pairing{ID: "mine", Engine: wire.Chromium})
	for _, id := range []string{Managed, "mine"} {
		equal(t, id, r.titleAt(r.lease(id), account(t)), "nobody")
	}
	_, err := r.tryOpen("earlier")
	r.refused(err, wire.BrowserLaunchFailed, "is a Snap")
	r.remove("mine")
	equal(t, "its folder is left", exists(mine.Dir), false)
	r.must(r.Close(r.ctx))
}

func TestDoctorStartsTheBrowserAndAKillLeavesNoFolder(t *testing.T) {
	r := newRig(t)
	r.settings.FirefoxExecutable = ""
	equal(t, "failures of a sound browser", len(r.StartChecks(r.ctx)), 0)

	lease := r.lease(Managed)
	links, _ := filepath.Glob(filepath.Join(r.scratch, "*", "profile", "SingletonSocket"))
	socket, err := os.Readlink(links[0])
	r.must(err)
	r.must(syscall.Kill(r.lastBrowser(), syscall.SIGKILL))
	r.ended(lease)
	r.until("its temporary folder go", func() bool { return !exists(filepath.Dir(socket)) })

	r.settings.Executable = r.wrap("", "echo no usable sandbox >&2; exit 1")
	if checks := r.StartChecks(r.ctx); len(checks) != 1 || checks[0].Severity != wire.SeverityFail || !strings.Contains(checks[0].Message, "no usable sandbox") {
		t.Errorf("got %+v", checks)
	}
}

func TestPairingRefusesWhatWouldSurprise(t *testing.T) {
	r := newRig(t)
	equal(t, "agents of a profile paired for none", len(r.pair(wire.Pairing{ID: "work", Engine: wire.Chromium, Allow: []wire.AgentName{}}).Allow), 0)
	for words, request := range map[string]wire.Pairing{
		"already":            {ID: "work", Engine: wire.Chromium, OnlyNew: true},
		"is not a Chromium":  {ID: "papers", Engine: wire.Chromium, Dir: dirWith(t, map[string]string{"thesis.odt": ""})},
		"only for chromium":  {ID: "daily", Engine: wire.Firefox, Running: true},
		"cannot be given wi": {ID: "daily", Engine: wire.Chromium, Running: true, URL: "ws://127.0.0.1:1"},
	} {
		_, err := r.Pair(request)
		r.refused(err, wire.InvalidRequest, words)
	}
}
