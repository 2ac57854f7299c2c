// Package config finds bobby's home, and reads and edits config.toml.
//
// A missing file means the defaults. A fault names the file, line and key, and
// repeats no value but a faulty site. An edit keeps every comment and every
// other key, and is written only if the result is valid. The file holds the
// names of secrets, never their values.
package config

// Config is every setting.
type Config struct {
	Server  Server          `toml:"server"`
	Browser Browser         `toml:"browser"`
	Owner   Owner           `toml:"owner"`
	Context Context         `toml:"context"`
	Vision  Vision          `toml:"vision"`
	Nodes   map[string]Node `toml:"nodes"`
}

// Server is the loopback listener.
type Server struct {
	Port int `toml:"port"` // 0 picks a free one
}

// Browser says which browser runs and where it may go. Once loaded, its paths
// are absolute, except for an executable's bare name, which is sought on PATH.
type Browser struct {
	Executable        string   `toml:"executable"`
	FirefoxExecutable string   `toml:"firefox_executable"`
	Headless          bool     `toml:"headless"`
	Profile           string   `toml:"profile"` // empty leaves the choice to Prefer, then to managed Chromium
	Prefer            []string `toml:"prefer"`
	UploadRoots       []string `toml:"upload_roots"`
	AllowSites        []string `toml:"allow_sites"`
	DenySites         []string `toml:"deny_sites"`
	// Proxy has no credentials; those are the basic secret of its origin.
	Proxy             string   `toml:"proxy"`
	TrustCertificates []string `toml:"trust_certificates"`
}

// Owner is what the owner wants to approve, and to look back on.
type Owner struct {
	ApproveSites []string `toml:"approve_sites"`
	HistoryDays  int      `toml:"history_days"` // 0 keeps none
}

// Context is memory's retention and limits.
type Context struct {
	TTLDays int    `toml:"ttl_days"`
	Limits  Limits `toml:"limits"`
}

// Limits bound one site's stored document, and each profile's cache.
type Limits struct {
	MaxFileBytes     int `toml:"max_file_bytes"`
	MaxSiteRecords   int `toml:"max_site_records"`
	MaxResidentSites int `toml:"max_resident_sites"`
	MaxResidentBytes int `toml:"max_resident_bytes"`
}

// The vision backends.
const (
	BackendDirect = "direct"
	BackendACP    = "acp"
)

// Vision is the model that stuck intents may ask.
type Vision struct {
	Backend     string                `toml:"backend"`
	EndpointURL string                `toml:"endpoint_url"`
	TokenEnv    string                `toml:"token_env"`
	Provider    string                `toml:"provider"` // a key of Providers
	Profile     string                `toml:"profile"`  // a key of ACPProfiles
	TimeoutMs   int                   `toml:"timeout_ms"`
	Prefill     bool                  `toml:"prefill"`
	Providers   map[string]Provider   `toml:"providers"`
	ACPProfiles map[string]ACPProfile `toml:"acp_profiles"`
}

// Provider is an OpenAI-compatible server.
type Provider struct {
	BaseURL   string `toml:"base_url"`
	Model     string `toml:"model"`
	APIKeyEnv string `toml:"api_key_env"`
}

// ACPProfile is a harness that owns its own model login.
type ACPProfile struct {
	Command string   `toml:"command"`
	Args    []string `toml:"args"`
	Auth    string   `toml:"auth"`
}

// NodeVision is the only kind of node.
const NodeVision = "vision"

// Node is a named endpoint that a session may choose.
type Node struct {
	Kind        string `toml:"kind"`
	EndpointURL string `toml:"endpoint_url"`
	TokenEnv    string `toml:"token_env"`
	TimeoutMs   int    `toml:"timeout_ms"` // 0 means Vision.TimeoutMs
}

// Default is the configuration of an empty file. Its maps are not nil.
func Default() Config {
	return Config{
		Server:  Server{Port: 7777},
		Browser: Browser{Headless: true},
		Owner:   Owner{HistoryDays: 30},
		Context: Context{
			TTLDays: 90,
			Limits:  Limits{MaxFileBytes: 2 << 20, MaxSiteRecords: 16384, MaxResidentSites: 256, MaxResidentBytes: 64 << 20},
		},
		Vision: Vision{
			Backend:     BackendDirect,
			TimeoutMs:   15000,
			Providers:   map[string]Provider{},
			ACPProfiles: map[string]ACPProfile{},
		},
		Nodes: map[string]Node{},
	}
}
