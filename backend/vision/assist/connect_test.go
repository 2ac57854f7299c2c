package assist_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"

	"bobby/backend/config"
	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

// These tests only write config: with NoProxy, nothing listens and nothing is contacted.
func connecting(t *testing.T) (*assist.Service, *config.File) {
	t.Helper()
	file := open(t, "# mine\n[server]\nport = 0\n")
	return serve(t, assist.Options{Config: file, NoProxy: true}), file
}

func TestConnectSavesAPresetAndKeepsTheRestOfTheFile(t *testing.T) {
	service, file := connecting(t)
	if err := service.Connect(wire.VisionConnection{Provider: "openai"}); err != nil {
		t.Fatal(err)
	}
	want := config.Default().Vision
	want.EndpointURL, want.TokenEnv, want.Provider = "http://127.0.0.1:9100/vision", "BOBBY_VISION_TOKEN", "openai"
	want.Providers["openai"] = config.Provider{BaseURL: "https://api.openai.com/v1", Model: "gpt-4o-mini", APIKeyEnv: "OPENAI_API_KEY"}
	text, _ := os.ReadFile(file.Path())
	if got := file.Current().Vision; !reflect.DeepEqual(got, want) || !strings.HasPrefix(string(text), "# mine\n[server]\nport = 0\n") {
		t.Errorf("got %+v in\n%s", got, text)
	}
}

func TestStatusGivesBackWhatWasConnected(t *testing.T) {
	service, _ := connecting(t)
	for _, connection := range []wire.VisionConnection{
		{Backend: "acp", Provider: "codex", Command: "codex", Args: []string{"acp"}, Auth: "advertised", Prefill: new(true)},
		{Backend: "direct", EndpointURL: "https://vision.test/v", Prefill: new(false)},
		{Backend: "direct", Provider: "custom", BaseURL: "https://model.test/v1", Model: "m", EndpointURL: "http://localhost:1/v", TokenEnv: "T", Prefill: new(false)},
	} {
		err := service.Connect(connection)
		status := service.Status(t.Context(), assist.Users{})
		if err != nil || !reflect.DeepEqual(status.Connection, &connection) || !status.Gates[3].Open {
			t.Errorf("got %+v, %+v, %v\nwant %+v", status.Connection, status.Gates, err, connection)
		}
	}
	err := service.Disconnect()
	if status := service.Status(t.Context(), assist.Users{}); err != nil || status.Connection != nil || status.Gates[3].Open {
		t.Errorf("after disconnecting: %+v, %v", status, err)
	}
}

func TestOneServersKeyIsNotSentToAnother(t *testing.T) {
	service, file := connecting(t)
	err := service.Connect(wire.VisionConnection{Provider: "openai", BaseURL: "https://other.test/v1"})
	if got := file.Current().Vision.Providers["openai"]; err != nil || got.APIKeyEnv != "" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARefusedConnectionChangesNothingAndEchoesNoKey(t *testing.T) {
	service, file := connecting(t)
	for want, connection := range map[string]wire.VisionConnection{
		"provider is required": {},
		"direct or acp":        {Backend: "grpc"},
		"provider must be":     {Provider: "opnai"},
		"base URL must be a":   {Provider: "custom", Model: "m"},
		"model must be named":  {Provider: "custom", BaseURL: "https://model.test"},
		"base URL must be htt": {Provider: "custom", BaseURL: "http://model.test", Model: "m"},
		"endpoint_url":         {EndpointURL: "http://vision.test"},
		"not its value":        {Provider: "openai", APIKeyEnv: "sk-hunter2"},
		"harness's command":    {Backend: "acp"},
		"only for the acp":     {Provider: "openai", Command: "codex"},
	} {
		err := service.Connect(connection)
		if !wire.HasCode(err, wire.InvalidRequest) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") ||
			!reflect.DeepEqual(file.Current().Vision, config.Default().Vision) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func TestAKeyIsStoredOnlyForTheServerThatItWasGivenFor(t *testing.T) {
	service, file := connecting(t)
	stored := map[string]string{}
	connect := func(c wire.VisionConnection) error {
		return service.ConnectWithKey(c, func(name, key string) error { stored[name] = key; return nil })
	}
	for _, step := range []struct {
		connection wire.VisionConnection
		name       string // of the key in use afterwards
		refused    bool
	}{
		{wire.VisionConnection{Provider: "openai", Key: "one"}, "OPENAI_API_KEY", false},
		{wire.VisionConnection{Provider: "openai", EndpointURL: "http://remote.test", Key: "refused"}, "OPENAI_API_KEY", true},
		{wire.VisionConnection{Provider: "openai", APIKeyEnv: "gsk_4f9aB7c2D8e1F3a6B5c0D9e2"}, "OPENAI_API_KEY", true},
		{wire.VisionConnection{Provider: "openai", BaseURL: "https://a.test/v1", Key: "two"}, "BOBBY_KEY_A_TEST", false},
		{wire.VisionConnection{Provider: "openai", BaseURL: "https://b.test/v1"}, "", false},
		{wire.VisionConnection{Provider: "openai", BaseURL: "https://api.openai.com/v1"}, "OPENAI_API_KEY", false},
	} {
		err := connect(step.connection)
		if got := file.Current().Vision.Providers["openai"].APIKeyEnv; got != step.name || (err != nil) != step.refused {
			t.Errorf("%+v: the key is %q, %v", step.connection, got, err)
		}
	}
	if want := map[string]string{"OPENAI_API_KEY": "one", "BOBBY_KEY_A_TEST": "two"}; !reflect.DeepEqual(stored, want) {
		t.Errorf("stored %v", stored)
	}
}

func TestATakenProxyPortIsNamed(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	service := serve(t, assist.Options{Config: open(t, "")})
	if err := service.Connect(wire.VisionConnection{Provider: "ollama", BaseURL: other.URL + "/v1", EndpointURL: other.URL + "/vision"}); err != nil {
		t.Fatal(err)
	}
	want := "another program holds " + other.Listener.Addr().String()
	gate, tested := service.Status(t.Context(), assist.Users{}).Gates[3], service.Test(t.Context(), "")
	if gate.Open || !strings.Contains(gate.Detail, want) || !strings.Contains(tested.Message, want) {
		t.Errorf("the gate is %+v, and the test says %q", gate, tested.Message)
	}
}
