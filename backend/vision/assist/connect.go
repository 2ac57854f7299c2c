package assist

import (
	"cmp"
	"slices"
	"strings"

	"bobby/backend/config"
	"bobby/backend/vision/harness"
	"bobby/backend/wire"
)

const (
	presetOpenAI = "openai"
	presetCustom = "custom"

	// slowTimeoutMs suits a harness that must start, or a local model that must load.
	slowTimeoutMs = 60_000
)

// Presets lists the providers that Connect knows.
func Presets() []wire.VisionPreset {
	return []wire.VisionPreset{
		{Name: presetOpenAI, Title: "OpenAI", BaseURL: "https://api.openai.com/v1", Model: "gpt-4o-mini", APIKeyEnv: "OPENAI_API_KEY"},
		{Name: "ollama", Title: "Ollama", BaseURL: "http://127.0.0.1:11434/v1", Model: "qwen2.5vl"},
		{Name: "lmstudio", Title: "LM Studio", BaseURL: "http://127.0.0.1:1234/v1", Model: "qwen/qwen2.5-vl-7b"},
		{Name: presetCustom, Title: "Another OpenAI-compatible server"},
	}
}

func presetNamed(name string) (wire.VisionPreset, bool) {
	presets := Presets()
	if i := slices.IndexFunc(presets, func(p wire.VisionPreset) bool { return p.Name == name }); i >= 0 {
		return presets[i], true
	}
	return wire.VisionPreset{}, false
}

func presetProvider(name string) config.Provider {
	preset, _ := presetNamed(name)
	return config.Provider{BaseURL: preset.BaseURL, Model: preset.Model, APIKeyEnv: preset.APIKeyEnv}
}

// Connect saves a backend and applies it. What is refused changes nothing.
func (s *Service) Connect(connection wire.VisionConnection) error {
	return s.ConnectWithKey(connection, nil)
}

// ConnectWithKey also has the connection's Key stored, once the rest is known to be good.
func (s *Service) ConnectWithKey(connection wire.VisionConnection, store func(name, key string) error) error {
	if looksLikeKey(connection.APIKeyEnv) || looksLikeKey(connection.TokenEnv) {
		return unusable("the key's name looks like a key itself, and names are saved in config.toml; give the name of a variable")
	}
	trial, err := config.Load(s.options.Config.Path()) // a copy of its own
	if err != nil {
		return unusable("%v", err)
	}
	change, err := changeFor(trial.Vision, connection)
	if err != nil {
		return err
	}
	change(&trial.Vision)
	if err := trial.Check(); err != nil {
		return unusable("%v", err)
	}
	// The key goes before the settings: a locked keyring must not leave a connection without it.
	if name := connectionOf(trial.Vision).KeyName(); connection.Key != "" && store != nil {
		if err := store(name, strings.TrimSpace(connection.Key)); err != nil {
			return err
		}
	}
	return s.edit(func(settings *config.Vision) {
		change(settings)
		if connection.Prefill != nil {
			settings.Prefill = *connection.Prefill
		}
	})
}

// Disconnect leaves [vision] without a backend. Profiles, nodes and keys stay.
func (s *Service) Disconnect() error {
	return s.edit(func(settings *config.Vision) {
		settings.Backend, settings.EndpointURL, settings.Provider, settings.Profile = config.BackendDirect, "", "", ""
	})
}

func (s *Service) edit(change func(*config.Vision)) error {
	if err := s.options.Config.Edit(func(c *config.Config) { change(&c.Vision) }); err != nil {
		return wire.Fail(wire.InvalidRequest, "%v", err).WithRepair("mend that and connect again; nothing was changed")
	}
	s.syncProxy()
	return nil
}

func changeFor(present config.Vision, c wire.VisionConnection) (func(*config.Vision), error) {
	switch {
	case c.Backend == config.BackendACP:
		return harnessChange(c)
	case c.Backend != "" && c.Backend != config.BackendDirect:
		return nil, unusable("backend must be direct or acp")
	case c.Command != "" || len(c.Args) > 0:
		return nil, unusable("a command is only for the acp backend")
	case c.Provider != "":
		return providerChange(present, c)
	case c.EndpointURL == "" || c.BaseURL+c.Model+c.APIKeyEnv != "":
		return nil, unusable("a provider is required: openai, ollama, lmstudio or custom")
	default:
		return endpointChange(present, c), nil
	}
}

func unusable(format string, args ...any) error {
	return wire.Fail(wire.InvalidRequest, format, args...).WithRepair("see `bobby vision connect --help`")
}

func harnessChange(c wire.VisionConnection) (func(*config.Vision), error) {
	if c.Command == "" {
		return nil, unusable("the acp backend needs the harness's command")
	}
	if c.BaseURL+c.Model+c.APIKeyEnv+c.EndpointURL+c.TokenEnv+c.Key != "" {
		return nil, unusable("the acp backend takes no URL, model or key: the harness has its own")
	}
	name := cmp.Or(c.Provider, "default")
	return func(v *config.Vision) {
		v.Backend, v.Profile = config.BackendACP, name
		v.ACPProfiles[name] = config.ACPProfile{Command: c.Command, Args: c.Args, Auth: cmp.Or(c.Auth, harness.AuthAdvertised)}
		allowForSlowness(v)
	}, nil
}

func providerChange(present config.Vision, c wire.VisionConnection) (func(*config.Vision), error) {
	provider, saved := present.Providers[c.Provider]
	if _, known := presetNamed(c.Provider); !known && !saved {
		return nil, unusable("the provider must be openai, ollama, lmstudio, custom or one of [vision.providers]")
	}
	if !saved {
		provider = presetProvider(c.Provider)
	}
	provider = overlay(provider, config.Provider{BaseURL: c.BaseURL, Model: c.Model, APIKeyEnv: c.APIKeyEnv})
	if preset := presetProvider(c.Provider); provider.BaseURL == preset.BaseURL && c.APIKeyEnv == "" && provider.BaseURL != present.Providers[c.Provider].BaseURL {
		provider.APIKeyEnv = preset.APIKeyEnv // back at the preset's own server
	}
	provider.APIKeyEnv = keyNameOf(c, provider.BaseURL, provider.APIKeyEnv)
	if err := checkProvider(provider); err != nil {
		return nil, unusable("%v", err)
	}
	endpoint := c.EndpointURL
	// An endpoint that was not bobby's proxy belongs to some other server.
	if _, proxied := planProxy(present); endpoint == "" && proxied {
		endpoint = present.EndpointURL
	}
	return func(v *config.Vision) {
		v.Backend, v.Provider, v.Providers[c.Provider] = config.BackendDirect, c.Provider, provider
		v.EndpointURL, v.TokenEnv = cmp.Or(endpoint, DefaultEndpointURL), cmp.Or(c.TokenEnv, v.TokenEnv, DefaultTokenEnv)
		if _, _, local := localAddress(provider.BaseURL); local {
			allowForSlowness(v)
		}
	}, nil
}

// allowForSlowness leaves a timeout that the owner chose alone.
func allowForSlowness(settings *config.Vision) {
	if settings.TimeoutMs == config.Default().Vision.TimeoutMs {
		settings.TimeoutMs = slowTimeoutMs
	}
}
