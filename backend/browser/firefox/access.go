package firefox

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"bobby/backend/browser/driver"
)

// onPasswordPrompt answers the browser's own sign-in box, which no agent can reach.
func (b *browser) onPasswordPrompt(e *networkEvent) {
	answer := object{"request": e.Request.ID, "action": "default"}
	f := b.frames[e.Context]
	if f == nil {
		b.send("network.continueWithAuth", answer)
		return
	}
	go func() {
		challenge := driver.Challenge{URL: e.Request.URL, Proxy: e.Response.Status == http.StatusProxyAuthRequired}
		login, err := f.page.Logins.Answer(f.page.context.options.Access, e.Request.ID, challenge)
		if err == nil {
			answer["action"] = "provideCredentials"
			answer["credentials"] = object{"type": "password", "username": login.User, "password": login.Password}
		} else if answer["action"] = "cancel"; e.Navigation != "" {
			f.page.Emit(driver.Blocked{Frame: f.id, Err: err})
		}
		b.send("network.continueWithAuth", answer)
	}()
}

// acceptCertificate makes an exception, until Firefox quits, for the site whose
// warning the page is about to show. BiDi itself can only trust every host or none.
func (p *page) acceptCertificate(ctx context.Context) (address string, accepted bool) {
	const patience, pause = 5 * time.Second, 20 * time.Millisecond
	access := p.context.options.Access
	for start := time.Now(); access != nil && ctx.Err() == nil && time.Since(start) < patience; time.Sleep(pause) {
		if warned, _ := p.Evaluate(ctx, `typeof document.addCertException`); string(warned) != `"function"` {
			continue
		}
		shown, _ := p.Frame(p.Main())
		if !access.TrustsCertificate(shown.URL) {
			break
		}
		_, err := p.Evaluate(ctx, `document.addCertException(true)`)
		return shown.URL, err == nil
	}
	return "", false
}

// proxyPreferences send all but loopback through a proxy. Only a script can name each kind of proxy.
func proxyPreferences(proxy string) map[string]any {
	address, err := url.Parse(proxy)
	if proxy == "" || err != nil {
		return nil
	}
	const byScript = 2
	kind := map[string]string{"http": "PROXY", "https": "HTTPS", "socks5": "SOCKS5"}[address.Scheme]
	script := fmt.Sprintf("function FindProxyForURL() { return %q }", kind+" "+address.Host)
	return map[string]any{
		"network.proxy.type":            byScript,
		"network.proxy.autoconfig_url":  "data:text/javascript," + url.PathEscape(script),
		"network.proxy.failover_direct": false,
	}
}
