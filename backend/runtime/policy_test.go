package runtime

import (
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"bobby/backend/config"
	"bobby/backend/runtime/policy"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func TestURLPolicy(t *testing.T) {
	open := policy.URLs{OwnPorts: []int{7777}}
	denying := policy.URLs{Deny: []string{"bank.example", "*.ads.example", "http://plain.example", "dev.example:8080", "bücher.example", "::1"}}
	allowing := policy.URLs{Allow: []string{"shop.example"}, Deny: []string{"admin.shop.example"}}
	const allowed, denied, invalid = "", wire.PolicyDenied, wire.InvalidRequest
	for _, tc := range []struct {
		policy policy.URLs
		want   wire.Code
		urls   []string
	}{
		{open, allowed, []string{"about:blank", "HTTPS://shop.example/100%", "http://localhost:7778", "http://shop.example:7777"}},
		{open, denied, []string{"file:///notes.txt", " javascript:void(0)", "data:text/html,x", "chrome://version", "view-source:http://shop.example", "about:config"}},
		{open, denied, []string{"http://127.0.0.1:7777", "http://LOCALHOST.:07777/", "http://[::1]:7777", "http://0x7f.1:7777", "http://a.localhost:7777", "http://0.0.0.0:7777"}},
		{open, invalid, []string{"shop.example", "/cart", "http://", "http:shop.example", "http://shop .example"}},
		{denying, allowed, []string{"https://notbank.example", "https://bank.example.shop.example", "https://plain.example", "http://dev.example"}},
		{denying, denied, []string{"https://BANK.example./x", "https://www.bank.example:8443", "https://shop.example@bank.example", `https://bank.example\@shop.example`}},
		{denying, denied, []string{"https://x.ads.example", "http://plain.example", "http://dev.example:8080", "https://xn--bcher-kva.example", "http://[0::1]"}},
		{allowing, allowed, []string{"https://shop.example", "https://pay.shop.example", "about:blank"}},
		{allowing, denied, []string{"https://admin.shop.example", "https://other.example/shop.example", "https://other.example?shop.example"}},
	} {
		for _, address := range tc.urls {
			var got wire.Code
			if err := tc.policy.Check(address); err != nil {
				got = wire.FailureOf(err).Code
			}
			if got != tc.want {
				t.Errorf("%+v on %s = %q, want %q", tc.policy, address, got, tc.want)
			}
		}
	}
}

func TestSiteListsHoldThroughRedirectsFramesAndPopups(t *testing.T) {
	a, shop := newAgent(t), shoptest.Start(t)
	deny := func(sites ...string) {
		must(t, a.rt.Options.Config.Edit(func(c *config.Config) { c.Browser.DenySites = sites }))
	}
	a.start("")
	deny("denied.localhost")
	defer deny()
	denied := shop.URLAt("denied.localhost", "/order/1")

	wantStatus(t, a.call("workflow_start", obj{"url": denied}), wire.StatusPolicyDenied)
	wantStatus(t, a.call("navigate", obj{"url": denied}), wire.StatusPolicyDenied)
	wantStatus(t, a.call("navigate", obj{"url": shop.URL("/redirect?to=" + url.QueryEscape(denied))}), wire.StatusPolicyDenied)
	a.must("navigate", obj{"url": shop.Page(strings.ReplaceAll(
		`<iframe src="URL"></iframe><a id="tab" target="_blank" href="URL">Tab</a> <a id="here" href="URL">Here</a>`, "URL", denied,
	))})
	a.call("click", obj{"selector": "#tab"})
	wantStatus(t, a.call("click", obj{"selector": "#here"}), wire.StatusPolicyDenied)
	if got := shop.Requests("denied.localhost"); got != 0 {
		t.Errorf("the denied site got %d requests", got)
	}

	deny()
	a.must("navigate", obj{"url": denied})
	deny("denied.localhost")
	wantStatus(t, a.call("inspect"), wire.StatusPolicyDenied)
	a.must("navigate", obj{"url": shop.URL("/order/1")})
}

func TestNoPageReachesTheRuntimesOwnPort(t *testing.T) {
	a, shop, own := newAgent(t), shoptest.Start(t), shoptest.Start(t)
	address, err := url.Parse(own.URL("/"))
	must(t, err)
	port, err := strconv.Atoi(address.Port())
	must(t, err)
	a.rt.SetPort(port)
	defer a.rt.SetPort(0)

	a.start("")
	for _, target := range []string{own.URL("/"), shop.URL("/redirect?to=" + url.QueryEscape(own.URL("/")))} {
		wantStatus(t, a.call("navigate", obj{"url": target}), wire.StatusPolicyDenied)
	}
	if got := own.Requests("127.0.0.1"); got != 0 {
		t.Errorf("the port got %d requests", got)
	}
}

func TestUploadsStayInsideTheRoots(t *testing.T) {
	dir := policy.RealPath(t.TempDir())
	at := func(path string) string { return dir + string(filepath.Separator) + filepath.FromSlash(path) }
	for _, file := range []string{"user/bobby/uploads/cv.pdf", "user/bobby/tokens.json", "user/bobby/downloads/bill.pdf", "user/cv.pdf", "user-2/cv.pdf"} {
		must(t, os.MkdirAll(filepath.Dir(at(file)), 0o700))
		must(t, os.WriteFile(at(file), nil, 0o600))
	}
	must(t, os.Symlink(at("user-2/cv.pdf"), at("user/bobby/uploads/out.pdf")))
	must(t, os.Symlink(at("user-2"), at("user/out")))
	must(t, os.Symlink(at("user/cv.pdf"), at("user/bobby/uploads/in.pdf")))
	home, roots := config.Home(at("user/bobby")), []string{at("user"), at("user/bobby/downloads")}

	for path, want := range map[string]string{
		"cv.pdf":                            at("user/bobby/uploads/cv.pdf"),
		"in.pdf":                            at("user/cv.pdf"),
		at("user/bobby/downloads/bill.pdf"): at("user/bobby/downloads/bill.pdf"),
		"out.pdf":                           string(wire.PolicyDenied),
		"../tokens.json":                    string(wire.PolicyDenied),
		at("user/out/cv.pdf"):               string(wire.PolicyDenied),
		at("user/out/absent.pdf"):           string(wire.PolicyDenied),
		at("user/../user-2/cv.pdf"):         string(wire.PolicyDenied),
		at("user-2/cv.pdf"):                 string(wire.PolicyDenied),
		"absent.pdf":                        string(wire.InvalidRequest),
		at("user"):                          string(wire.InvalidRequest),
	} {
		got, err := policy.UploadPath(home, roots, path)
		if err != nil {
			got = string(wire.FailureOf(err).Code)
		}
		if got != want {
			t.Errorf("uploadPath(%s) = %s, want %s", path, got, want)
		}
	}
}

func TestADownloadStaysInItsSessionsFolder(t *testing.T) {
	a := newAgent(t)
	started := a.start(shoptest.Start(t).Page(`<a download href="/download?name=../../receipt.txt">Receipt</a>`))
	download := sole[wire.Download](t, a.must("click", obj{"selector": "a"}))
	data, err := os.ReadFile(download.Path)
	if err != nil || string(data) != "receipt" || filepath.Dir(download.Path) != filepath.Join(a.rt.Home().DownloadsDir(), started.SessionID) {
		t.Errorf("download = %+v: %q, %v", download, data, err)
	}
}
