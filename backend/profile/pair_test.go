package profile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/wire"
)

func TestPairRefusesWhatCouldNotWorkOrWouldDoHarm(t *testing.T) {
	r := newRig(t)
	theirs := dirWith(t, map[string]string{"prefs.js": ""})
	r.pair(wire.Pairing{ID: "theirs", Engine: wire.Firefox, Dir: theirs})
	made := r.pair(wire.Pairing{ID: "made", Engine: wire.Chromium})
	chromium := dirWith(t, map[string]string{"Local State": "", "Default/Preferences": ""})
	r.must(os.MkdirAll(filepath.Join(r.dir, "stray", "notes"), 0o700))

	for _, tc := range []struct {
		request wire.Pairing
		why     string
	}{
		{wire.Pairing{ID: "../up", Engine: wire.Firefox}, "letters, digits"},
		{wire.Pairing{ID: "Default", Engine: wire.Firefox}, "reserved"},
		{wire.Pairing{ID: "made", Engine: wire.Firefox}, "already paired"},
		{wire.Pairing{ID: "MADE", Engine: wire.Chromium}, "already paired"},
		{wire.Pairing{ID: "stray", Engine: wire.Chromium}, "bobby did not make it"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, Dir: theirs + "/."}, `already paired, as "theirs"`},
		{wire.Pairing{ID: "new", Engine: wire.Chromium, Dir: made.Dir}, "bobby's own"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, Dir: "relative"}, "absolute"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, Dir: theirs + "/missing"}, "no such file"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, Dir: theirs + "/prefs.js"}, "not a directory"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, Dir: chromium}, "is a Chromium profile"},
		{wire.Pairing{ID: "new", Engine: wire.Chromium, Dir: chromium + "/Default"}, "only a part"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, Dir: dirWith(t, map[string]string{"profiles.ini": ""})}, "not one itself"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, URL: "file:///etc"}, "ws, wss"},
		{wire.Pairing{ID: "new", Engine: wire.Firefox, URL: "ws://localhost:1", Dir: theirs}, "with dir"},
	} {
		_, err := r.Pair(tc.request)
		r.refused(err, wire.InvalidRequest, tc.why)
	}
	equal(t, "profiles with memory", fmt.Sprint(r.Memories()), "[managed-chromium theirs made]")
}

func TestPairingAgainChangesTheAddressAndKeepsTheAgents(t *testing.T) {
	r := newRig(t)
	r.pair(wire.Pairing{ID: "grid", Engine: wire.Chromium, URL: "ws://localhost:1", Allow: []wire.AgentName{"b", "a", "b"}})
	r.restart()
	again := r.pair(wire.Pairing{ID: "grid", Engine: wire.Chromium, URL: "wss://user:key@localhost:2/cdp?token=key"})
	equal(t, "the address shown", again.URL, "wss://localhost:2/cdp")
	equal(t, "the agents", fmt.Sprint(again.Allow), "[a b]")
}

func TestRemoveDeletesOnlyWhatBobbyMade(t *testing.T) {
	r := newRig(t)
	theirs := r.pair(wire.Pairing{ID: "theirs", Engine: wire.Chromium, Dir: dirWith(t, map[string]string{"Local State": "{}", "Cookies": "kept"})})
	made := r.pair(wire.Pairing{ID: "made", Engine: wire.Firefox})
	swapped := r.pair(wire.Pairing{ID: "swapped", Engine: wire.Firefox})
	r.must(os.RemoveAll(swapped.Dir))
	r.must(os.Rename(dirWith(t, map[string]string{"prefs.js": ""}), swapped.Dir))

	stuck := errors.New("memory could not be erased")
	if _, err := r.Remove(r.ctx, "made", func() error { return stuck }); !errors.Is(err, stuck) || !exists(made.Dir) {
		t.Fatalf("a removal that could not forget gave %v, or deleted the directory", err)
	}
	for _, id := range []string{"theirs", "made", "swapped"} {
		r.remove(id)
		_, err := r.tryOpen(id)
		r.refused(err, wire.NotFound, "bobby profile list")
	}
	equal(t, "their files remain", exists(theirs.Dir, "Cookies"), true)
	equal(t, "a directory put in the place of bobby's remains", exists(swapped.Dir, "prefs.js"), true)
	equal(t, "bobby's directory remains", exists(made.Dir), false)
	_, err := r.Remove(r.ctx, "default", nil)
	r.refused(err, wire.InvalidRequest, "built in")
}

func TestUnreadablePairingsAreReportedAndLeftAlone(t *testing.T) {
	for _, content := range []string{`{"version":1,"pairings":[{"id"`, `{"version":2}`, `{"version":1,"pairings":[{"id":"..","engine":"firefox"}]}`} {
		r := newRig(t)
		r.must(os.MkdirAll(r.dir, 0o700))
		r.must(os.WriteFile(string(r.registry), []byte(content), 0o600))
		_, err := r.Pair(wire.Pairing{ID: "work", Engine: wire.Chromium})
		r.refused(err, wire.Internal, "cannot be read")
		kept, _ := os.ReadFile(string(r.registry))
		equal(t, "the file", string(kept), content)
		equal(t, "doctor", r.severities()["profiles"], wire.SeverityFail)
		memory, err := r.MemoryOf("default")
		r.must(err)
		equal(t, "the built-in memory", memory, Managed)
	}
}

func (r *rig) severities() map[string]wire.Severity {
	found := map[string]wire.Severity{}
	for _, check := range r.Checks() {
		found[check.ID] = check.Severity
		if check.Severity != wire.SeverityOK && check.Repair == "" {
			r.t.Errorf("%s has no repair", check.ID)
		}
	}
	return found
}

func TestDoctorFailsOnlyForWhatTheDefaultNeeds(t *testing.T) {
	r := newRig(t)
	gone := r.pair(wire.Pairing{ID: "gone", Engine: wire.Chromium, Dir: t.TempDir()})
	r.must(os.Remove(gone.Dir))
	r.settings.FirefoxExecutable = filepath.Join(t.TempDir(), "missing")
	equal(t, "findings", fmt.Sprint(r.severities()), "map[chromium:ok firefox:warn profile:gone:warn]")

	for _, tc := range []struct {
		profile string
		prefer  []string
		failing string
	}{
		{"gone", nil, "profile:gone"}, {"firefox", nil, "firefox"}, {"unknown", nil, "default-profile"},
		{"", []string{"firefox"}, "default-profile"}, {"", []string{"firefox", "chromium"}, ""},
	} {
		r.settings.Profile, r.settings.Prefer = tc.profile, tc.prefer
		var failing []string
		for id, severity := range r.severities() {
			if severity == wire.SeverityFail {
				failing = append(failing, id)
			}
		}
		equal(t, fmt.Sprint("failures with ", tc.profile, tc.prefer), strings.Join(failing, " "), tc.failing)
	}
	_, err := r.tryOpen("gone")
	r.refused(err, wire.BrowserLaunchFailed, "is missing")
}

func TestDiscoverReadsEveryProfilesIni(t *testing.T) {
	r := newRig(t)
	elsewhere := t.TempDir()
	home := dirWith(t, map[string]string{
		".mozilla/firefox/profiles.ini": "[Install1]\nDefault=a.main\n[Profile0]\nName=main\nIsRelative=1\nPath=a.main\n" +
			"[Profile1]\nName=deleted\nPath=gone\n[Profile2]\nName=far\nIsRelative=0\nPath=" + elsewhere + "\n",
		".mozilla/firefox/a.main/prefs.js":                           "",
		"snap/firefox/common/.mozilla/firefox/profiles.ini":          "\ufeff[Profile0]\r\nName=snap\r\nPath=b\r\n",
		"snap/firefox/common/.mozilla/firefox/b/prefs.js":            "",
		".var/app/org.mozilla.firefox/.mozilla/firefox/profiles.ini": "[Profile0]\nName=flatpak\nPath=c\n",
		".var/app/org.mozilla.firefox/.mozilla/firefox/c/prefs.js":   "",
	})
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	r.pair(wire.Pairing{ID: "far", Engine: wire.Firefox, Dir: elsewhere})
	found, err := r.Discover()
	r.must(err)
	var names []string
	for _, each := range found {
		names = append(names, each.Name)
	}
	equal(t, "unpaired profiles", strings.Join(names, " "), "main snap flatpak")
}
