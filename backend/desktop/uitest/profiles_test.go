package uitest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

func (o owner) profile(id string) wire.Profile {
	o.t.Helper()
	profiles := ask(o, wire.OpProfileList, wire.None{})
	index := slices.IndexFunc(profiles, func(p wire.Profile) bool { return p.ID == id })
	if index < 0 {
		o.t.Fatalf("there is no profile %q", id)
	}
	return profiles[index]
}

func TestProfilesArePairedSharedAndRemoved(t *testing.T) {
	w := newOwner(t).openWindow("Profiles")
	ask(w.owner, wire.OpTokenCreate, wire.TokenRequest{Name: "invoice-bot"})
	w.click("Pair a profile")
	w.fill("Profile ID", "my work")
	w.click("Pair")
	w.see("letters, digits")
	w.audit("profiles-pair")
	w.fill("Profile ID", "work")
	w.click("Pair")
	w.see("Used by local")

	w.click("Choose agents for work", "invoice-bot", "Save")
	w.see("Used by ", "invoice-bot")
	w.click("Make default: work")
	w.until(`probe.control("Make default: managed-chromium")`)
	w.audit("profiles")
	work := w.profile("work")
	if !work.IsDefault || !slices.Contains(work.Allow, "invoice-bot") {
		t.Errorf("the profile is %+v", work)
	}

	w.click("Make default: managed-chromium", "Remove work")
	w.see("deleted too", work.Dir)
	w.audit("profiles-remove")
	w.click("Remove")
	w.see("No paired profiles")
	if _, err := os.Stat(work.Dir); err == nil {
		t.Error("the folder that bobby made is still there")
	}
}

func TestAnOwnFirefoxProfileIsOfferedAndNeverDeleted(t *testing.T) {
	o := newOwner(t)
	firefox := filepath.Join(o.account, ".mozilla", "firefox")
	prefs := filepath.Join(firefox, "abc.everyday", "prefs.js")
	must(t, disk.WriteFile(prefs, []byte("// mine\n")))
	must(t, disk.WriteFile(filepath.Join(firefox, "profiles.ini"), []byte("[Profile0]\nName=everyday\nIsRelative=1\nPath=abc.everyday\n")))

	w := o.openWindow("Profiles")
	w.click("Pair a profile")
	w.fill("Profile ID", "mine")
	w.pick("Browser", "Firefox")
	w.click("Existing profile")
	w.pick("Found on this computer", "everyday")
	w.click("Pair", "Remove mine")
	w.see("history stay", filepath.Dir(prefs))
	w.click("Remove")
	w.see("No paired profiles")
	if kept := o.read(prefs); kept != "// mine\n" {
		t.Errorf("prefs.js is now %q", kept)
	}
}
