package uitest

import (
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bobby/backend/disk"
	"bobby/backend/secret"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

func TestAnAppIsConnectedAndAnUnreadableOneGetsItsSnippet(t *testing.T) {
	o := newOwner(t)
	cursor, zed := filepath.Join(o.account, ".cursor", "mcp.json"), filepath.Join(o.account, ".config", "zed", "settings.json")
	must(t, disk.WriteFile(zed, []byte("{ not json")))
	w := o.openWindow("Agents")
	w.click("Connect Cursor")
	w.see("Cursor is connected")
	w.click("Done", "Copy MCP snippet")
	w.seeCopied("mcp-stdio")
	w.audit("agents-apps")
	if text := o.read(cursor); !strings.Contains(text, "mcp-stdio") {
		t.Errorf("Cursor's settings are %q", text)
	}

	w.click("Connect Zed")
	w.see("needs a change by hand", "mcp-stdio")
	w.click("Done", "Disconnect Cursor")
	w.see("Cursor is disconnected")
}

func (o owner) statusWith(bearer string) int {
	o.t.Helper()
	request, err := http.NewRequestWithContext(o.t.Context(), http.MethodGet, o.status().URL+"/v1/runtime", nil)
	must(o.t, err)
	request.Header.Set("Authorization", "Bearer "+bearer)
	response, err := http.DefaultClient.Do(request)
	must(o.t, err)
	response.Body.Close()
	return response.StatusCode
}

func TestATokenIsShownOnceAndWorksUntilRevoked(t *testing.T) {
	w := newOwner(t).openWindow("Agents")
	w.click("Tokens and access", "New token")
	w.fill("Agent’s name", "invoice-bot")
	w.pick("Lasts", "30 days")
	w.click("Upload files", "Use vision")
	w.audit("agents-token")
	w.click("Create token", "Copy token")
	w.see("Copied")
	w.audit("agents-issued")
	bearer, _ := w.desk.state()
	w.click("Done")
	w.seeNo(bearer)
	w.see("11 of 12 standard permissions · Use vision", "Token until")
	w.audit("agents-access")
	if code := w.statusWith(bearer); code != http.StatusOK {
		t.Fatalf("the new token got %d", code)
	}

	w.click("Edit invoice-bot", "Upload files", "Save")
	w.see("Standard access · Use vision")
	w.click("Revoke invoice-bot", "Revoke")
	w.seeNo("invoice-bot")
	if code := w.statusWith(bearer); code != http.StatusUnauthorized {
		t.Errorf("the revoked token got %d", code)
	}
}

func TestABlockedSiteBindsAgentsAtOnce(t *testing.T) {
	w := newOwner(t).openWindow("Agents")
	w.click("Sites and files")
	w.fill("Site to block", "127.0.0.1")
	w.press("Enter")
	w.click("Browse…")
	w.see(w.desk.folder, "127.0.0.1")
	w.audit("agents-limits")
	if started := w.agent("local", "workflow_start", `{"url":%q}`, startShop(t)); started.Status != wire.StatusPolicyDenied {
		t.Errorf("a blocked site gave %+v", started)
	}

	w.click("Remove 127.0.0.1")
	w.seeNo("127.0.0.1")
	if settings := ask(w.owner, wire.OpSettings, wire.None{}); len(settings.DenySites) > 0 || !slices.Equal(settings.UploadRoots, []string{w.desk.folder}) {
		t.Errorf("the settings are %+v", settings)
	}
}

// checkNotOnDisk searches every file in the owner's account.
func (o owner) checkNotOnDisk(value string) {
	o.t.Helper()
	must(o.t, disk.WalkFiles(o.account, func(path string, _ fs.FileInfo) error {
		if strings.Contains(o.read(path), value) {
			o.t.Errorf("%s holds the secret", path)
		}
		return nil
	}))
}

func (w *window) addSecret(name, origin, value string) {
	w.t.Helper()
	w.click("Secrets", "Add a secret")
	w.fill("Name", name)
	w.fill("Site", origin)
	w.fill("Value", value)
	w.click("Save to keyring")
}

func TestASecretGoesToTheKeyringAndNeverComesBack(t *testing.T) {
	const origin, password = "https://shop.example.com", "canary-password-4471"
	o := newOwner(t)
	secrettest.Start(t)
	w := o.openWindow("Agents")
	w.addSecret("SHOP_PASSWORD", origin, password)
	w.see("Typed only on " + origin)
	w.audit("agents-secrets")
	if stored, err := secret.NewVault(o.home).Typeable(t.Context(), "SHOP_PASSWORD", origin); stored != password {
		t.Errorf("the keyring holds %q, %v", stored, err)
	}
	if w.wasSent(password) {
		t.Error("the secret was sent back to the window")
	}
	o.checkNotOnDisk(password)

	w.click("Remove SHOP_PASSWORD", "Remove")
	w.see("No secrets stored")
}

func TestAMissingKeyringIsExplainedAndNothingIsWritten(t *testing.T) {
	const password = "canary-password-9902"
	w := newOwner(t).openWindow("Agents")
	w.addSecret("SHOP_PASSWORD", "https://shop.example.com", password)
	w.until(`document.querySelector("dialog [role=alert]")?.innerText.includes("keyring")`)
	w.until(`probe.control("Value").value === %q`, password)
	w.audit("agents-no-keyring")
	w.checkNotOnDisk(password)
}
