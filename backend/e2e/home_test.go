package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bobby/backend/browser/browsertest"
	"bobby/backend/cli"
	"bobby/backend/config"
	"bobby/backend/wire"
)

// asBobby makes this test binary act as the bobby program, so that every
// process of a test is under its race detector, if it has one, and nothing needs building.
const asBobby = "BOBBY_E2E_AS_PROGRAM"

// patience is how long a condition may take on a loaded machine.
const patience = time.Minute

func TestMain(m *testing.M) {
	if os.Getenv(asBobby) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	browsertest.Main(m)
}

// home is a fresh BOBBY_HOME, whose runtime is stopped when the test ends.
type home struct {
	t   *testing.T
	dir config.Home
	env []string
}

// newHome has a free port, and a browser that reaches only loopback. The lines
// of TOML go after [browser]'s own.
func newHome(t *testing.T, toml ...string) *home {
	t.Helper()
	return homeAt(t, filepath.Join(t.TempDir(), "h"), 0, toml...)
}

func homeAt(t *testing.T, dir string, port int, toml ...string) *home {
	t.Helper()
	races := t.TempDir()
	h := &home{t: t, dir: config.Home(dir)}
	h.env = append(os.Environ(), asBobby+"=1", config.HomeEnv+"="+dir, "GORACE=atexit_sleep_ms=0 log_path="+filepath.Join(races, "race"))
	check(t, h.dir.Ensure())
	settings := fmt.Sprintf("[server]\nport = %d\n[browser]\nexecutable = '%s'\n%s\n", port, browsertest.Chromium.Executable(t), strings.Join(toml, "\n"))
	check(t, os.WriteFile(h.dir.ConfigFile(), []byte(settings), 0o600))
	t.Cleanup(func() {
		h.must("stop")
		reports, _ := filepath.Glob(filepath.Join(races, "*"))
		for _, report := range reports {
			text, _ := os.ReadFile(report)
			t.Errorf("a bobby process raced:\n%s", text)
		}
	})
	return h
}

func (h *home) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	check(h.t, err)
	cmd := exec.Command(program, args...)
	cmd.Env = h.env
	return cmd
}

// exit is how a run of the program ended.
type exit struct {
	stdout, stderr string
	code           int
}

func (h *home) run(args ...string) exit { return h.runWith("", args...) }

func (h *home) runWith(stdin string, args ...string) exit {
	h.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := h.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		h.t.Fatal(err)
	}
	return exit{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// must returns the stdout of a run that has to succeed.
func (h *home) must(args ...string) string {
	h.t.Helper()
	ended := h.run(args...)
	if ended.code != 0 {
		h.t.Fatalf("bobby %s: %+v", strings.Join(args, " "), ended)
	}
	return ended.stdout
}

func (h *home) status() wire.RuntimeStatus {
	h.t.Helper()
	return decode[wire.RuntimeStatus](h.t, []byte(h.must("status", "--json")))
}

// serve runs `bobby serve`, and returns once it answers.
func (h *home) serve(flags ...string) wire.RuntimeStatus {
	h.t.Helper()
	cmd := h.command(append([]string{"serve"}, flags...)...)
	check(h.t, cmd.Start())
	go cmd.Wait() //nolint:errcheck // reaps it; tests read its end from the status
	var status wire.RuntimeStatus
	eventually(h.t, "the runtime to answer", func() bool { status = h.status(); return status.Running })
	return status
}

// pid returns the running runtime's process id. A stopped one reports 0, which names other processes.
func (h *home) pid() int {
	h.t.Helper()
	status := h.status()
	if !status.Running {
		h.t.Fatal("the runtime is not running")
	}
	return status.PID
}

// kill ends this home's runtime as a crash would.
func (h *home) kill() {
	h.t.Helper()
	pid := h.pid()
	process, err := os.FindProcess(pid)
	check(h.t, err)
	check(h.t, process.Kill())
	eventually(h.t, "the runtime to die", func() bool { return h.status().PID != pid })
}

// token returns a new bearer.
func (h *home) token(name string, flags ...string) string {
	h.t.Helper()
	return strings.TrimSpace(h.must(append([]string{"token", "create", name}, flags...)...))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decode[T any](t testing.TB, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
