package runtime

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pquerna/otp/totp"

	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/runtime/limit"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

const (
	storedPassword = "canary-Walrus-58"
	storedSeed     = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// onEachBrowser runs a test as an agent of a runtime of its own, whose default profile is each engine's in turn.
func onEachBrowser(t *testing.T, test func(t *testing.T, a *agent, engine *browsertest.Engine)) {
	for _, engine := range browsertest.Engines(t) {
		t.Run(engine.Name, func(t *testing.T) {
			a := agentOf(t, ownRuntime(t, config.Home(t.TempDir()), limit.Default), "local")
			if engine == browsertest.Firefox {
				a.configure(func(b *config.Browser) { b.Profile, b.FirefoxExecutable = "firefox", engine.Executable(t) })
			}
			test(t, a, engine)
		})
	}
}

func (a *agent) configure(change func(*config.Browser)) {
	must(a.t, a.rt.Options.Config.Edit(func(c *config.Config) { change(&c.Browser) }))
}

func (a *agent) store(name, origin string, kind wire.SecretKind, value string) {
	a.t.Helper()
	_, err := a.rt.Vault().Set(a.t.Context(), wire.Secret{Name: name, Origin: origin, Kind: kind}, value)
	must(a.t, err)
}

// says checks that an outcome holds each text, and neither the password nor the seed.
func says(t *testing.T, outcome wire.Outcome, texts ...string) {
	t.Helper()
	got := asJSON(outcome)
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in %s", text, got)
		}
	}
	if strings.Contains(got, storedPassword) || strings.Contains(got, storedSeed) {
		t.Errorf("a secret is in %s", got)
	}
}

func TestAnAgentReadsPagesBehindEachKindOfDoor(t *testing.T) {
	secrettest.Start(t)
	onEachBrowser(t, func(_ *testing.T, a *agent, engine *browsertest.Engine) {
		useProxy(a, engine)
		a.start("about:blank")
		passesTheProxy(a)
		signsInWithPasswordAndCode(a)
		passesBasicAuthentication(a)
		passesOnlyATrustedCertificate(a)
	})
}

func signsInWithPasswordAndCode(a *agent) {
	site := serve(a.t, func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("word") == storedPassword && totp.Validate(r.FormValue("digits"), storedSeed) {
			fmt.Fprintf(w, "<!doctype html><h1>Invoices</h1>You gave <b>%s</b>.", r.FormValue("digits"))
			return
		}
		fmt.Fprint(w, `<!doctype html><form method=post action=/in><label>Word <input name=word></label><label>Digits <input name=digits></label><button>Go</button></form>`)
	})
	a.store("shop-password", site, "", storedPassword)
	a.store("shop-code", site, wire.SecretTOTP, storedSeed)
	a.store("PROVIDER_KEY", "", "", "not for agents")
	listed := a.must("secret_list")
	says(a.t, listed, "shop-password", `"totp"`, site)
	if strings.Contains(asJSON(listed), "PROVIDER_KEY") {
		a.t.Error("a provider's key is listed")
	}
	typed := func(purpose, name string) obj {
		return obj{"purpose": purpose, "value": obj{"kind": "setText", "secret": name}}
	}
	a.must("navigate", obj{"url": site})
	says(a.t, a.refused(wire.NotFound, "intent_fill", typed("Word", "password")), "this origin has shop-code (one-time code), shop-password")
	a.must("intent_fill", typed("Word", "shop-password"))
	a.must("intent_fill", typed("Digits", "shop-code"))
	a.must("intent_follow", obj{"purpose": "Go", "expectedDestination": obj{
		"condition": obj{"kind": "url", "matcher": obj{"kind": "contains", "value": "/in"}}, "timeoutMs": patienceMs,
	}})
	says(a.t, a.must("inspect"), "Invoices", "You gave [redacted]")
}

func passesBasicAuthentication(a *agent) {
	site := serve(a.t, func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ada" || password != storedPassword {
			w.Header().Set("WWW-Authenticate", `Basic realm="staff"`)
			http.Error(w, "Who are you?", http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, "<!doctype html><h1>Rota</h1>%s", r.Header.Get("Authorization"))
	})
	says(a.t, a.refused(wire.NavigationFailed, "navigate", obj{"url": site}), "HTTP 401", "--kind basic --origin "+site)
	a.store("staff", site, wire.SecretBasic, "ada:mistyped")
	says(a.t, a.refused(wire.NavigationFailed, "navigate", obj{"url": site}), "turned down")
	a.store("staff", site, wire.SecretBasic, "ada:"+storedPassword)
	a.must("navigate", obj{"url": site})
	says(a.t, a.must("inspect"), "Rota", "Basic YWRhO[redacted]")
}

func passesOnlyATrustedCertificate(a *agent) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>Intranet") }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	a.configure(func(b *config.Browser) { b.TrustCertificates = []string{"localhost"} })
	says(a.t, a.refused(wire.NavigationFailed, "navigate", obj{"url": server.URL}), "certificate is not trusted", "trust_certificates")
	// Chromium shows no warning at all, so another of the browser's own pages stands in for it.
	gone := httptest.NewServer(nil)
	gone.Close()
	a.refused(wire.NavigationFailed, "navigate", obj{"url": gone.URL})
	eventually(a.t, "the error page", func() bool { return a.rt.PageOf("local", a.started.PageID).State().ErrorPage })
	a.refused(wire.PolicyDenied, "press_key", obj{"key": "t"})
	a.refused(wire.PolicyDenied, "click", obj{"selector": "button"})
	a.must("navigate", obj{"url": strings.Replace(server.URL, "127.0.0.1", "localhost", 1)})
	says(a.t, a.must("inspect"), "Intranet")
}

// useProxy names a proxy that answers for far.test itself, and lets nothing further.
func useProxy(a *agent, engine *browsertest.Engine) {
	proxy := serve(a.t, func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", r.Header.Get("Proxy-Authorization"))
		if _, password, _ := r.BasicAuth(); r.Host != "far.test" {
			w.WriteHeader(http.StatusBadGateway)
		} else if password != storedPassword {
			w.Header().Set("Proxy-Authenticate", `Basic realm="office"`)
			http.Error(w, "Who are you?", http.StatusProxyAuthRequired)
		} else {
			fmt.Fprint(w, "<!doctype html>Through the proxy")
		}
	})
	confined, err := os.ReadFile(engine.Executable(a.t))
	must(a.t, err)
	launcher := filepath.Join(a.t.TempDir(), "browser")
	must(a.t, os.WriteFile(launcher, []byte(strings.Replace(string(confined), "--no-proxy-server", "", 1)), 0o700))
	a.configure(func(b *config.Browser) { b.Proxy, b.Executable = proxy, launcher })
}

func passesTheProxy(a *agent) {
	says(a.t, a.refused(wire.NavigationFailed, "navigate", obj{"url": "http://far.test/"}), "HTTP 407", "[browser] proxy")
	a.store("proxy", a.rt.Config().Browser.Proxy, wire.SecretBasic, "ada:"+storedPassword)
	a.must("navigate", obj{"url": "http://far.test/"})
	says(a.t, a.must("inspect"), "Through the proxy")
}

func TestADownloadCompletesOnlyWhenItIsWhole(t *testing.T) {
	onEachBrowser(t, func(t *testing.T, a *agent, _ *browsertest.Engine) {
		const half = 64 << 10
		finish := make(chan struct{})
		site := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" || r.URL.Path == "/favicon.ico" {
				fmt.Fprint(w, `<!doctype html><a id=cut href=/cut>Cut</a> <a id=slow href=/slow>Slow</a> <a id=endless href=/endless>Endless</a>`)
				return
			}
			w.Header().Set("Content-Disposition", "attachment; filename=report.bin")
			w.Header().Set("Content-Length", fmt.Sprint(2*half))
			_, _ = w.Write(make([]byte, half))
			_ = http.NewResponseController(w).Flush()
			switch r.URL.Path {
			case "/slow":
				select {
				case <-finish:
					_, _ = w.Write(make([]byte, half))
				case <-t.Context().Done():
				}
			case "/endless":
				<-t.Context().Done()
			}
		})
		started := a.start(site)
		says(t, a.refused(wire.VerificationFailed, "navigate", obj{"url": site + "/cut"}), "cut the connection", `"state":"failed"`)
		says(t, a.refused(wire.WaitConditionTimedOut, "click", obj{"selector": "#slow"}, obj{"timeoutMs": 2000}), "still running", "inProgress")
		close(finish)
		quiet := obj{"condition": obj{"kind": "networkQuiet", "idleMs": 1, "maxInFlight": 5}, "timeoutMs": patienceMs}
		says(t, a.must("intent_wait_for_state", quiet), `"state":"completed"`, fmt.Sprint(2*half))
		a.refused(wire.WaitConditionTimedOut, "click", obj{"selector": "#endless", "timeoutMs": 2000})
		says(t, a.must("session_close", obj{"sessionId": started.SessionID}), "discarded", "report.bin")
	})
}
