package uitest

import (
	"net"
	"strconv"
	"strings"
	"testing"

	"bobby/backend/secret"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

func TestPairingAndRemovingLoseNothingUnasked(t *testing.T) {
	w := newOwner(t).openWindow("Profiles")
	ask(w.owner, wire.OpTokenCreate, wire.TokenRequest{Name: "bot"})
	ask(w.owner, wire.OpProfilePair, wire.Pairing{ID: "work", Engine: wire.Chromium, Allow: []wire.AgentName{"bot"}})

	w.click("Use my Chrome")
	w.see("chrome://inspect/#remote-debugging")
	w.click("local (connected apps)", "Pair")
	w.see("Tick at least one agent")
	w.audit("profiles-running")
	w.click("local (connected apps)")
	w.fill("Profile ID", "work")
	w.click("Pair")
	w.see(`There is a profile "work" already`)
	w.fill("Profile ID", "daily")
	w.click("Pair")
	w.see("Your everyday Chrome", "Used by bot")
	w.audit("profiles-everyday")

	ask(w.owner, wire.OpTokenRevoke, wire.AgentRef{Name: "bot"})
	ask(w.owner, wire.OpTokenCreate, wire.TokenRequest{Name: "bot"})
	w.see("No agent may use it")

	w.click("Make default: work")
	w.until(`probe.control("Make default: managed-chromium")`)
	w.click("Remove work")
	w.see("go back to the built-in browser")
	w.click("Remove")
	w.seeNo("go back to the built-in browser") // the dialog hides the other controls from the probe
	w.until(`!probe.control("Make default: managed-chromium") && !probe.control("Remove work")`)
	if !w.profile("managed-chromium").IsDefault {
		t.Error("there is no default profile")
	}
}

func TestRefusalsUseTheScreensWordsAndASecretIsReplacedOnlyWhenAsked(t *testing.T) {
	const origin = "https://shop.example.com"
	o := newOwner(t)
	secrettest.Start(t)
	w := o.openWindow("Agents")
	stored := func(want string) {
		t.Helper()
		if got, err := secret.NewVault(o.home).Typeable(t.Context(), "SHOP", origin); got != want {
			t.Errorf("the keyring holds %q, %v; want %q", got, err, want)
		}
	}
	ask(o, wire.OpSecretSet, wire.SecretSet{Secret: wire.Secret{Name: "SHOP", Origin: origin}, Value: "first"})
	w.addSecret("SHOP", origin+"/", "second")
	w.see("SHOP is already stored")
	w.audit("agents-secret-exists")
	stored("first")
	w.click("Replace it")
	w.seeNo("already stored")
	w.until(`!document.querySelector("dialog")`)
	stored("second")

	w.click("Add a secret", "Browser sign-in box")
	w.fill("Name", "STAFF")
	w.fill("Site", origin)
	w.fill("User name", "ada")
	w.fill("User’s password", "third")
	w.audit("agents-secret-basic")
	w.click("Save to keyring")
	w.see("Answers the browser’s sign-in box for " + origin)

	w.click("Sites and files")
	w.fill("Site to block", "localhost*")
	w.click("Add to blocked sites")
	w.see(`Blocked sites can’t hold "localhost*"`)
	w.audit("agents-bad-site")
	if text := w.text(); strings.Contains(text, "deny_sites") || strings.Contains(text, "config.toml") {
		t.Errorf("the window shows:\n%s", text)
	}

	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	w.click("Settings")
	w.fill("Port", port)
	w.click("Save")
	w.see("Port " + port + " is taken")
	w.audit("settings-port-taken")
}
