package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	"bobby/backend/config"
	"bobby/backend/secret"
	"bobby/backend/vision"
	"bobby/backend/vision/model"
	"bobby/backend/vision/openai"
	"bobby/backend/vision/proxy"
)

// Where a proxy listens, and the variable that holds its bearer, unless config says otherwise.
const (
	DefaultEndpointURL = "http://127.0.0.1:9100/vision"
	DefaultTokenEnv    = "BOBBY_VISION_TOKEN"

	freePort = "127.0.0.1:0"
)

// proxyPlan is all that a running proxy depends on.
type proxyPlan struct {
	bind, path string
	provider   config.Provider
	tokenEnv   string
	timeout    time.Duration
}

// planProxy reports whether the settings call for a proxy on this machine.
func planProxy(settings config.Vision) (proxyPlan, bool) {
	provider, err := providerOf(settings)
	if err != nil || settings.Backend != config.BackendDirect {
		return proxyPlan{}, false
	}
	bind, path, local := localAddress(cmp.Or(settings.EndpointURL, "http://"+freePort+"/vision"))
	return proxyPlan{bind, path, provider, settings.TokenEnv, milliseconds(settings.TimeoutMs)}, local
}

// localAddress splits an endpoint that a proxy on this machine could serve.
func localAddress(endpoint string) (bind, path string, local bool) {
	address, err := url.Parse(endpoint)
	if err != nil || address.Scheme != "http" || !vision.IsLoopback(address.Hostname()) {
		return "", "", false
	}
	return hostPort(address), cmp.Or(address.Path, "/"), true
}

func hostPort(address *url.URL) string {
	return net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), address.Scheme))
}

func milliseconds(count int) time.Duration { return time.Duration(count) * time.Millisecond }

// providerOf returns the selected upstream profile, if it is usable.
func providerOf(settings config.Vision) (config.Provider, error) {
	provider, defined := settings.Providers[settings.Provider]
	if !defined {
		return provider, fmt.Errorf("config has no [vision.providers.%s]", settings.Provider)
	}
	if err := checkProvider(provider); err != nil {
		return provider, fmt.Errorf("in [vision.providers.%s], %w", settings.Provider, err)
	}
	return provider, nil
}

func checkProvider(provider config.Provider) error {
	if err := config.CheckEndpoint(provider.BaseURL); err != nil {
		return fmt.Errorf("the base URL %w", err)
	}
	if provider.Model == "" {
		return errors.New("the model must be named")
	}
	return nil
}

// start serves the plan to whoever bears ownToken or the configured token.
func (p proxyPlan) start(ctx context.Context, ownToken string) (*proxy.Proxy, error) {
	chat := &openai.Client{BaseURL: p.provider.BaseURL, Model: p.provider.Model}
	if name := p.provider.APIKeyEnv; name != "" {
		chat.Key = func(ctx context.Context) (string, error) { return keyOf(ctx, name) }
	}
	admits := func(ctx context.Context, bearer string) bool {
		if proxy.SameToken(bearer, ownToken) {
			return true
		}
		token, _ := keyOf(ctx, p.tokenEnv) // without one, nobody else is admitted
		return proxy.SameToken(bearer, token)
	}
	return proxy.Start(ctx, proxy.Options{Bind: p.bind, Path: p.path, Backend: model.Backend{Chat: chat}, Timeout: p.timeout, Admits: admits})
}

// keyOf returns the value of a variable that config names, and "" if it names none.
func keyOf(ctx context.Context, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	key, err := secret.Key(ctx, name)
	if errors.Is(err, secret.ErrNotSet) {
		return "", vision.Lost("%v", err).WithRepair("export it, or store it with `bobby secret set %s`", name)
	}
	return key, err
}

// ProxyFlags override the settings for a proxy that is started by hand.
type ProxyFlags struct {
	Bind, Path, Model, BaseURL, APIKeyEnv string
}

// StartProxy starts a proxy by hand. It refuses to start without its bearer or
// the provider's key, since every call would then fail.
func StartProxy(ctx context.Context, settings config.Vision, flags ProxyFlags) (*proxy.Proxy, error) {
	bind, path, local := localAddress(settings.EndpointURL)
	if !local {
		bind, path, _ = localAddress(DefaultEndpointURL)
	}
	plan := proxyPlan{
		bind:     cmp.Or(flags.Bind, bind),
		path:     cmp.Or(flags.Path, path),
		provider: flags.over(settings.Providers[settings.Provider]),
		tokenEnv: cmp.Or(settings.TokenEnv, DefaultTokenEnv),
		timeout:  milliseconds(settings.TimeoutMs),
	}
	if err := checkProvider(plan.provider); err != nil {
		return nil, fmt.Errorf("%w; pass --openai-base-url and --model, or run `bobby vision connect`", err)
	}
	for _, name := range []string{plan.tokenEnv, plan.provider.APIKeyEnv} {
		if _, err := keyOf(ctx, name); err != nil {
			return nil, err
		}
	}
	return plan.start(ctx, "")
}

// over applies the flags to the configured provider or, without one, to the OpenAI preset.
func (f ProxyFlags) over(provider config.Provider) config.Provider {
	if provider == (config.Provider{}) {
		provider = presetProvider(presetOpenAI)
	}
	return overlay(provider, config.Provider{BaseURL: f.BaseURL, Model: f.Model, APIKeyEnv: f.APIKeyEnv})
}

// overlay applies the fields that are set. One server's key never follows to another unasked.
func overlay(base, change config.Provider) config.Provider {
	if change.BaseURL != "" && change.BaseURL != base.BaseURL {
		base.APIKeyEnv = ""
	}
	return config.Provider{
		BaseURL:   cmp.Or(change.BaseURL, base.BaseURL),
		Model:     cmp.Or(change.Model, base.Model),
		APIKeyEnv: cmp.Or(change.APIKeyEnv, base.APIKeyEnv),
	}
}
