package assist_test

import (
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/config"
	"bobby/backend/vision"
	"bobby/backend/vision/assist"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

var (
	granted = assist.Grant{Capable: true, OptedIn: true}
	click   = visiontest.ClickAt(image.Pt(1, 1), 0.9)
	request = vision.Request{Purpose: "save", ScreenshotPNG: visiontest.Drawing(image.Pt(9, 9), nil)}
	green   = color.RGBA{R: 0x10, G: 0x80, B: 0x40, A: 0xff}
)

// TestMain keeps the tests away from the keyring of whoever runs them.
func TestMain(m *testing.M) {
	os.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+os.DevNull)
	os.Exit(m.Run())
}

func open(t *testing.T, format string, args ...any) *config.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := config.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func serve(t *testing.T, options assist.Options) *assist.Service {
	t.Helper()
	options.Log = slog.New(slog.DiscardHandler)
	service := assist.New(options)
	service.Switch(true)
	t.Cleanup(func() { service.Switch(false) })
	return service
}

func configured(t *testing.T, format string, args ...any) *assist.Service {
	t.Helper()
	return serve(t, assist.Options{Config: open(t, format, args...)})
}

func TestWithAGateClosedNothingIsSentAndTheGateIsNamed(t *testing.T) {
	provider := visiontest.Start(t, visiontest.Always(click))
	endpoint := fmt.Sprintf("vision.endpoint_url = %q\n", provider.URL)
	for _, tc := range []struct {
		name, config string
		on           bool
		grant        assist.Grant
		want         string
	}{
		{"toggle off", endpoint, false, granted, "toggle gate"},
		{"no capability", endpoint, true, assist.Grant{OptedIn: true}, "vision:assist"},
		{"not opted in", endpoint, true, assist.Grant{Capable: true}, "executionPolicy.visionAssist"},
		{"no backend", "", true, granted, "backend gate"},
		{"no token", endpoint + "vision.token_env = 'BOBBY_TEST_UNSET'", true, granted, "BOBBY_TEST_UNSET is not set"},
		{"no ACP profile", endpoint + "vision.backend = 'acp'", true, granted, "acp_profiles"},
		{"unknown node", endpoint, true, assist.Grant{Capable: true, OptedIn: true, Node: "gone"}, "visionNode"},
	} {
		service := configured(t, "%s", tc.config)
		service.Switch(tc.on)
		_, proposeErr := service.For(tc.grant).Propose(t.Context(), request)
		_, extractErr := service.For(tc.grant).Extract(t.Context(), vision.Extraction{})
		for _, err := range []error{proposeErr, extractErr} {
			if !wire.HasCode(err, wire.VisionAssistDenied) || !strings.Contains(err.Error(), tc.want) || len(provider.Calls()) > 0 {
				t.Errorf("%s: got %v after %d calls", tc.name, err, len(provider.Calls()))
			}
		}
	}
}

func TestSwitchingOffEndsTheCallInFlight(t *testing.T) {
	asked := make(chan struct{})
	provider := visiontest.Start(t, func(visiontest.Call) any {
		close(asked)
		return visiontest.Silence
	})
	service := configured(t, "[vision]\nendpoint_url = %q\ntimeout_ms = 3600000", provider.URL)
	go func() {
		<-asked
		service.Switch(false)
	}()
	if _, err := service.For(granted).Propose(t.Context(), request); !wire.HasCode(err, wire.VisionAssistDenied) {
		t.Errorf("got %v", err)
	}
}

func TestASessionReachesOnlyTheNodeItNames(t *testing.T) {
	t.Setenv("NODE_TOKEN", "n0de")
	own, near := visiontest.Start(t, visiontest.Always(click)), visiontest.Start(t, visiontest.Always(click))
	slow := visiontest.Start(t, visiontest.Always(visiontest.Silence))
	service := configured(t, `vision.endpoint_url = %q
		nodes.near = {kind = "vision", endpoint_url = %q, token_env = "NODE_TOKEN"}
		nodes.slow = {kind = "vision", endpoint_url = %q, timeout_ms = 50}`, own.URL, near.URL, slow.URL)
	via := func(node string) error {
		_, err := service.For(assist.Grant{Capable: true, OptedIn: true, Node: node}).Propose(t.Context(), request)
		return err
	}
	if err := via("near"); err != nil || near.Calls()[0].Bearer != "Bearer n0de" {
		t.Errorf("got %v", err)
	}
	if err := via("slow"); !wire.HasCode(err, wire.VisionAssistFailed) || len(own.Calls()) > 0 {
		t.Errorf("got %v, and %d calls went elsewhere", err, len(own.Calls()))
	}
	if err := service.CheckNode("far"); !wire.HasCode(err, wire.InvalidRequest) || !strings.Contains(err.Error(), "near, slow") {
		t.Errorf("got %v", err)
	}
}

const proxied = `[vision]
endpoint_url = %q
token_env = "BOBBY_TEST_VISION_TOKEN"
provider = "local"
providers.local = {base_url = %q, model = "tiny", api_key_env = "BOBBY_TEST_VISION_KEY"}
`

func startModel(t *testing.T) *visiontest.Provider {
	t.Helper()
	t.Setenv("BOBBY_TEST_VISION_KEY", "sk-first")
	return visiontest.Start(t, visiontest.Always(visiontest.Completion(`{"confidence":0.9,"action":{"kind":"click","x":310,"y":158}}`)))
}

func TestTheProxyFollowsTheToggleAndNeedsNoExportedToken(t *testing.T) {
	upstream, endpoint := startModel(t), visiontest.FreeEndpoint(t)
	service := configured(t, proxied, endpoint, upstream.URL)
	stranger := func(token string) error {
		_, err := vision.Endpoint{URL: endpoint, Token: token}.Propose(t.Context(), request)
		return err
	}
	t.Setenv("BOBBY_TEST_VISION_KEY", "sk-second")
	if _, err := service.For(granted).Propose(t.Context(), request); err != nil || upstream.Calls()[0].Bearer != "Bearer sk-second" {
		t.Fatalf("got %v", err)
	}
	if err := stranger(""); err == nil || !strings.Contains(err.Error(), "401") {
		t.Errorf("without a token: %v", err)
	}
	t.Setenv("BOBBY_TEST_VISION_TOKEN", "t0ken")
	for _, on := range []bool{true, false, true} {
		service.Switch(on)
		if err := stranger("t0ken"); (err == nil) != on {
			t.Errorf("with the toggle at %v: %v", on, err)
		}
	}
}

func TestAProxyStartedByHandIsUsed(t *testing.T) {
	for _, noProxy := range []bool{true, false} {
		upstream := startModel(t)
		file := open(t, proxied, visiontest.FreeEndpoint(t), upstream.URL)
		t.Setenv("BOBBY_TEST_VISION_TOKEN", "")
		if _, err := assist.StartProxy(t.Context(), file.Current().Vision, assist.ProxyFlags{}); err == nil || !strings.Contains(err.Error(), "BOBBY_TEST_VISION_TOKEN") {
			t.Fatalf("without a token: %v", err)
		}
		t.Setenv("BOBBY_TEST_VISION_TOKEN", "t0ken")
		byHand, err := assist.StartProxy(t.Context(), file.Current().Vision, assist.ProxyFlags{Model: "by-hand"})
		if err != nil {
			t.Fatal(err)
		}
		_, err = serve(t, assist.Options{Config: file, NoProxy: noProxy}).For(granted).Propose(t.Context(), request)
		if err != nil || !strings.Contains(string(upstream.Calls()[0].Body), "by-hand") {
			t.Errorf("got %v", err)
		}
		byHand.Close()
	}
}

func TestNoProxyStartsNoneButTheOwnerCanStillTestTheProvider(t *testing.T) {
	service := serve(t, assist.Options{Config: open(t, proxied, visiontest.FreeEndpoint(t), startModel(t).URL), NoProxy: true})
	if result := service.Test(t.Context(), ""); !result.OK || service.Status(t.Context(), assist.Users{}).ProxyRunning {
		t.Errorf("got %q", result.Message)
	}
	service.AllowProxy()
	if !service.Status(t.Context(), assist.Users{}).ProxyRunning {
		t.Error("no proxy runs")
	}
}

func TestTheSamplePassesOnlyAProviderThatSeesIt(t *testing.T) {
	for want, script := range map[string]visiontest.Script{
		"found the Save button": func(call visiontest.Call) any { return call.ClickOn(green) },
		"did not pick":          visiontest.Always(click),
		"under the floor":       visiontest.Always(visiontest.ClickAt(image.Pt(310, 158), 0.5)),
		"HTTP 500":              visiontest.Always(visiontest.Raw(500, "")),
	} {
		result := configured(t, "vision.endpoint_url = %q", visiontest.Start(t, script).URL).Test(t.Context(), "")
		if !strings.Contains(result.Message, want) || result.OK != strings.HasPrefix(want, "found") || result.OK != (result.Repair == "") {
			t.Errorf("got %v, %q, %q; want %q", result.OK, result.Message, result.Repair, want)
		}
	}
}

func TestDoctorWarnsOfEachFaultByItself(t *testing.T) {
	t.Setenv("BOBBY_TEST_VISION_KEY", "sk-first")
	up, down := visiontest.Start(t, visiontest.Always(click)), visiontest.FreeEndpoint(t)
	healthy := fmt.Sprintf(proxied, up.URL, up.URL)
	for text, want := range map[string]string{
		"":                                 "",
		healthy:                            "",
		fmt.Sprintf(proxied, down, up.URL): "vision-endpoint",
		fmt.Sprintf(proxied, up.URL, down): "vision-provider",
		fmt.Sprintf("vision = {endpoint_url = %q, provider = 'gone'}", up.URL):                   "vision-provider",
		strings.Replace(healthy, "VISION_KEY", "UNSET", 1):                                       "vision-upstream-key",
		"vision = {backend = 'acp', profile = 'a', acp_profiles.a.command = 'bobby-no-harness'}": "vision-provider",
		fmt.Sprintf("nodes.a = {kind = 'vision', endpoint_url = %q}", down):                      "vision-node-a",
	} {
		var warned []string
		for _, check := range assist.Checks(t.Context(), open(t, "%s", text).Current()) {
			if check.Severity != wire.SeverityOK {
				warned = append(warned, check.ID)
			}
		}
		if strings.Join(warned, " ") != want || len(up.Calls()) > 0 {
			t.Errorf("%s\nwarned of %v; want %q", text, warned, want)
		}
	}
}
