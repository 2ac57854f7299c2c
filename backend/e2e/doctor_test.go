package e2e

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bobby/backend/client"
	"bobby/backend/disk"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

// diagnose returns one of doctor's checks, and its exit status.
func (h *home) diagnose(id string, flags ...string) (wire.Check, int) {
	h.t.Helper()
	ended := h.run(append([]string{"doctor", "--json"}, flags...)...)
	checks := decode[wire.Diagnosis](h.t, []byte(ended.stdout)).Checks
	for _, c := range checks {
		if c.Severity != wire.SeverityOK && c.Repair == "" {
			h.t.Errorf("a problem has no repair: %+v", c)
		}
	}
	at := slices.IndexFunc(checks, func(c wire.Check) bool { return c.ID == id })
	if at < 0 {
		h.t.Fatalf("no check %s in %s", id, ended.stdout)
	}
	return checks[at], ended.code
}

func TestDoctorFailsOnABrokenConfigAndStillChecksTheRest(t *testing.T) {
	h := newHome(t, "headles = true")
	if found, code := h.diagnose("config"); code != 1 || found.Severity != wire.SeverityFail || !strings.Contains(found.Message, "config.toml:5: browser.headles") {
		t.Errorf("exit %d, %+v", code, found)
	}
	if found, _ := h.diagnose("home"); found.Severity != wire.SeverityOK {
		t.Errorf("got %+v", found)
	}
}

func TestDoctorOnlyWarnsOfATakenPort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	h := homeAt(t, filepath.Join(t.TempDir(), "h"), taken.Addr().(*net.TCPAddr).Port)
	for _, when := range []string{"stopped", "running"} {
		if found, code := h.diagnose("port"); code != 0 || found.Severity != wire.SeverityWarn {
			t.Errorf("%s: exit %d, %+v", when, code, found)
		}
		h.stdio()
	}
}

func TestDoctorMakesRecordsOwnerOnly(t *testing.T) {
	h := newHome(t)
	log := filepath.Join(h.dir.LogsDir(), "copied.log")
	check(t, disk.WriteFile(log, nil))
	check(t, os.Chmod(log, 0o644))
	if found, _ := h.diagnose("home"); found.Severity != wire.SeverityWarn {
		t.Errorf("before: %+v", found)
	}
	found, _ := h.diagnose("home", "--fix")
	if info, err := os.Stat(log); err != nil || info.Mode() != disk.FileMode || found.Severity != wire.SeverityOK {
		t.Errorf("after: %+v, %v", found, err)
	}
}

func TestSavedSettingsKeepCommentsAndApplyAtOnce(t *testing.T) {
	h, site := newHome(t, "# mine"), club(t)
	a := h.stdio()
	save := func(change wire.SettingsChange) error {
		_, err := client.Do(t.Context(), client.New(h.dir), wire.OpSettingsSave, change)
		return err
	}
	check(t, save(wire.SettingsChange{DenySites: &[]string{"yachtclub.localhost"}}))
	if denied := a.call("workflow_start", obj{"url": site}); denied.code() != wire.PolicyDenied {
		t.Errorf("after denying the site: %s", denied.text)
	}
	if err := save(wire.SettingsChange{Profile: new("nobody")}); !wire.HasCode(err, wire.NotFound) {
		t.Errorf("an unknown default profile: %v", err)
	}
	if text, err := os.ReadFile(h.dir.ConfigFile()); err != nil || !strings.Contains(string(text), "# mine") || strings.Contains(string(text), "nobody") {
		t.Errorf("the file is %q, %v", text, err)
	}
}

func TestASecretGoesFromStdinToTheKeyringAndNoFile(t *testing.T) {
	const value = "canary-3d9a71"
	secrettest.Start(t)
	h := newHome(t)
	if refused := h.run("secret", "set", "pin", value); refused.code != 1 || strings.Contains(refused.stderr, value) {
		t.Errorf("a value as an argument: %+v", refused)
	}
	if stored := h.runWith(value+"\r\n", "secret", "set", "pin", "--origin", "https://Shop.example/login"); stored.code != 0 {
		t.Fatalf("set: %+v", stored)
	}
	listed := decode[[]wire.Secret](t, []byte(h.must("secret", "list", "--json")))
	if !slices.Equal(listed, []wire.Secret{{Name: "pin", Origin: "https://shop.example"}}) || len(holding(t, string(h.dir), value)) > 0 {
		t.Errorf("listed %v, or a file holds the value", listed)
	}
	h.must("secret", "remove", "pin")
	if again := h.run("secret", "remove", "pin"); again.code != 1 {
		t.Errorf("removing it twice: %+v", again)
	}
}
