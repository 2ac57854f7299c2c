package wire

import "encoding/json"

func init() {
	RegisterEvidence(ChallengeDetection{}, ChallengeSolved{}, StructuredExtraction{})
}

// ChallengeType is a kind of verification widget. The list is closed, because
// memory keeps it and must never keep a model's own words.
type ChallengeType string

// The kinds of challenge.
const (
	ChallengeCheckbox     ChallengeType = "checkbox"
	ChallengeImageGrid    ChallengeType = "imageGrid"
	ChallengeText         ChallengeType = "text"
	ChallengeSlider       ChallengeType = "slider"
	ChallengeCode         ChallengeType = "oneTimeCode"
	ChallengeInterstitial ChallengeType = "interstitial"
	ChallengeOther        ChallengeType = "other"
)

// Enum lists every kind of challenge.
func (ChallengeType) Enum() []ChallengeType {
	return []ChallengeType{
		ChallengeCheckbox, ChallengeImageGrid, ChallengeText, ChallengeSlider,
		ChallengeCode, ChallengeInterstitial, ChallengeOther,
	}
}

// Region is a rectangle in pixels of the picture that the provider was sent.
type Region struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Challenge is a classified verification widget.
type Challenge struct {
	Type       ChallengeType `json:"challenge_type"`
	Confidence float64       `json:"confidence"`
	Blocking   bool          `json:"blocking"`
	Region     *Region       `json:"region,omitempty"`
}

// ChallengeDetection is what a look at the page found.
type ChallengeDetection struct {
	Detection *Challenge    `json:"detection" doc:"Null when neither the page nor the provider shows a challenge."`
	PriorKind ChallengeType `json:"priorKind,omitempty" doc:"The kind last seen on this site, which the provider was told."`
}

// EvidenceKind implements Evidence.
func (ChallengeDetection) EvidenceKind() string { return "challengeDetection" }

// ChallengeSolved says that a fresh look at the page showed the challenge gone.
type ChallengeSolved struct {
	Steps int `json:"steps" doc:"How many clicks and entries it took."`
}

// EvidenceKind implements Evidence.
func (ChallengeSolved) EvidenceKind() string { return "challengeSolved" }

// StructuredExtraction is a provider's answer that fits the caller's schema.
type StructuredExtraction struct {
	Value     json.RawMessage `json:"value"`
	Truncated bool            `json:"truncated,omitempty" doc:"The provider saw only the start of the page's text."`
}

// EvidenceKind implements Evidence.
func (StructuredExtraction) EvidenceKind() string { return "structuredExtraction" }

// The owner's calls about vision. The toggle is switched with Serve's.
var (
	OpVisionStatus     = Op[None, VisionStatus]{Name: "VisionStatus"}
	OpVisionConnect    = Op[VisionConnection, VisionStatus]{Name: "VisionConnect"}
	OpVisionDisconnect = Op[None, VisionStatus]{Name: "VisionDisconnect"}
	OpVisionTest       = Op[VisionTestRequest, VisionTestResult]{Name: "VisionTest"}
)

// VisionGateName names one condition of vision assist.
type VisionGateName string

// The owner's toggle and the three gates, in the order they are checked.
const (
	GateToggle     VisionGateName = "toggle"
	GateCapability VisionGateName = "capability"
	GateSession    VisionGateName = "session"
	GateBackend    VisionGateName = "backend"
)

// Enum lists every gate.
func (VisionGateName) Enum() []VisionGateName {
	return []VisionGateName{GateToggle, GateCapability, GateSession, GateBackend}
}

// VisionGate is a gate as the owner sees it. The capability and session gates
// count as open when they are open for anyone.
type VisionGate struct {
	Name   VisionGateName `json:"name"`
	Open   bool           `json:"open"`
	Detail string         `json:"detail"`
	Repair string         `json:"repair,omitempty"`
}

// VisionPreset is an OpenAI-compatible provider that `vision connect` knows.
type VisionPreset struct {
	Name      string `json:"name"`
	Title     string `json:"title"`
	BaseURL   string `json:"baseUrl,omitempty"`
	Model     string `json:"model,omitempty"`
	APIKeyEnv string `json:"apiKeyEnv,omitempty"`
}

// VisionConnection chooses a backend. Config gets the names of keys, never keys:
// those are stored as secrets under APIKeyEnv or TokenEnv.
//
// A direct backend takes a Provider, whose preset fills what is left out, or
// only an EndpointURL that speaks bobby's JSON. An ACP backend takes a Command,
// and Provider then names its profile.
type VisionConnection struct {
	Backend     string   `json:"backend,omitempty" doc:"direct (the default) or acp."`
	Provider    string   `json:"provider,omitempty"`
	BaseURL     string   `json:"baseUrl,omitempty"`
	Model       string   `json:"model,omitempty"`
	APIKeyEnv   string   `json:"apiKeyEnv,omitempty"`
	EndpointURL string   `json:"endpointUrl,omitempty"`
	TokenEnv    string   `json:"tokenEnv,omitempty"`
	Key         string   `json:"key,omitempty" check:"max=16384" doc:"Stored in the keyring, under a name of its server's own if none is given. Never returned."`
	Command     string   `json:"command,omitempty"`
	Args        []string `json:"args,omitempty"`
	Auth        string   `json:"auth,omitempty" doc:"advertised, none, or the id of one of the harness's methods."`
	Prefill     *bool    `json:"prefill,omitempty" doc:"Unset keeps the present setting."`
}

// KeyName is the variable that must have a value, if any. In front of a
// provider, bobby's own proxy needs no token.
func (c *VisionConnection) KeyName() string {
	switch {
	case c == nil:
		return ""
	case c.Provider != "":
		return c.APIKeyEnv
	default:
		return c.TokenEnv
	}
}

// VisionStatus is the state of vision assist. Asking for it sends nothing to a provider.
type VisionStatus struct {
	Enabled bool `json:"enabled" doc:"The owner's toggle."`
	// Connection is nil until a backend is chosen.
	Connection   *VisionConnection `json:"connection,omitempty"`
	KeyPresent   bool              `json:"keyPresent" doc:"The provider's key, or else the endpoint's token, has a value."`
	ProxyRunning bool              `json:"proxyRunning"`
	Nodes        []string          `json:"nodes"`
	Gates        []VisionGate      `json:"gates"`
	Presets      []VisionPreset    `json:"presets"`
}

// VisionTestRequest says which backend gets the sample picture.
type VisionTestRequest struct {
	Node string `json:"node,omitempty"`
}

// VisionTestResult is how a backend did on the sample picture.
type VisionTestResult struct {
	OK         bool    `json:"ok" doc:"It pointed at the right button, with enough confidence."`
	Message    string  `json:"message"`
	Repair     string  `json:"repair,omitempty"`
	Confidence float64 `json:"confidence"`
	ElapsedMs  int64   `json:"elapsedMs"`
	PicturePNG []byte  `json:"picturePng" doc:"The sample that was sent."`
}
