package config

import (
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"bobby/backend/site"
)

const (
	maxPort      = 65535
	maxTimeoutMs = 3_600_000
)

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// CheckEndpoint accepts an address that pictures and tokens may be sent to:
// https, or http on loopback. Its error completes a sentence about the address.
func CheckEndpoint(address string) error {
	parsed, err := parseWebURL(address)
	if err != nil {
		return err
	}
	ip, _ := netip.ParseAddr(parsed.Hostname())
	if parsed.Scheme == "http" && !ip.IsLoopback() && !strings.EqualFold(parsed.Hostname(), "localhost") {
		return errors.New("must be https, or http on loopback only")
	}
	return nil
}

func parseWebURL(address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	switch {
	case err != nil, parsed.Hostname() == "", parsed.Scheme != "http" && parsed.Scheme != "https":
		return nil, errors.New("must be a URL that starts with https:// or http://")
	case parsed.User != nil:
		return nil, errors.New("must not hold a user name or password")
	default:
		return parsed, nil
	}
}

// checker collects the faults of one section.
type checker struct {
	section key
	faults  *[]fault
}

func (c checker) in(names ...string) checker { return checker{c.section.With(names...), c.faults} }

func (c checker) require(ok bool, name, problem string) {
	if !ok {
		*c.faults = append(*c.faults, fault{c.section.With(name), problem})
	}
}

func (c checker) positive(name string, value int) { c.require(value > 0, name, "must be positive") }

func (c checker) timeout(value int) {
	c.require(value > 0 && value <= maxTimeoutMs, "timeout_ms", "must be from 1 to 3600000")
}

func (c checker) variable(name, value string) {
	c.require(value == "" || variableName.MatchString(value), name,
		"must be the name of an environment variable, not its value; store the value with `bobby secret set NAME`")
}

func (c checker) noError(name string, err error) {
	if err != nil {
		c.require(false, name, err.Error())
	}
}

func (c checker) noBlanks(name string, items []string) {
	blank := func(item string) bool { return strings.TrimSpace(item) == "" }
	c.require(!slices.ContainsFunc(items, blank), name, "must not hold an empty item")
}

// sites refuses a site list with an entry that can match nothing, which would silently guard nothing.
func (c checker) sites(name string, entries []string) {
	c.noBlanks(name, entries)
	for _, entry := range entries {
		c.noError(name, site.CheckEntry(entry))
	}
}

// Check returns the first value that is out of range, as an *Error with no file.
func (c Config) Check() error {
	if faults := c.check(); len(faults) > 0 {
		return &Error{Problem: faults[0].problem, Key: faults[0].key.String()}
	}
	return nil
}

// check finds the values that are out of range.
func (c Config) check() []fault {
	var faults []fault
	root := checker{faults: &faults}
	root.in("server").require(c.Server.Port >= 0 && c.Server.Port <= maxPort, "port", "must be from 0 to 65535")
	c.Browser.check(root.in("browser"))
	c.Owner.check(root.in("owner"))
	c.Context.check(root.in("context"))
	c.Vision.check(root.in("vision"))
	for name, node := range c.Nodes {
		node.check(root.in("nodes", name))
	}
	return faults
}

func (b Browser) check(c checker) {
	for _, engine := range b.Prefer {
		c.require(engine == "chromium" || engine == "firefox", "prefer", `may hold only "chromium" and "firefox"`)
	}
	c.noBlanks("upload_roots", b.UploadRoots)
	c.sites("allow_sites", b.AllowSites)
	c.sites("deny_sites", b.DenySites)
	c.sites("trust_certificates", b.TrustCertificates)
	if b.Proxy != "" {
		c.noError("proxy", checkProxy(b.Proxy))
	}
}

func checkProxy(address string) error {
	parsed, err := url.Parse(address)
	switch {
	case strings.Contains(address, "@"):
		return errors.New("must not hold a user name or password; store them with `bobby secret set proxy --kind basic --origin ADDRESS`")
	case err != nil, !slices.Contains([]string{"http", "https", "socks5"}, parsed.Scheme), parsed.Hostname() == "", parsed.Port() == "",
		strings.TrimSuffix(address, "/") != parsed.Scheme+"://"+parsed.Host:
		return errors.New("must be http://, https:// or socks5:// with a host and a port, as in http://proxy.example.com:3128")
	default:
		return nil
	}
}

func (o Owner) check(c checker) {
	c.sites("approve_sites", o.ApproveSites)
	c.require(o.HistoryDays >= 0, "history_days", "must be 0, which keeps no history, or more")
}

func (x Context) check(c checker) {
	c.positive("ttl_days", x.TTLDays)
	limits := c.in("limits")
	limits.positive("max_file_bytes", x.Limits.MaxFileBytes)
	limits.positive("max_site_records", x.Limits.MaxSiteRecords)
	limits.positive("max_resident_sites", x.Limits.MaxResidentSites)
	limits.positive("max_resident_bytes", x.Limits.MaxResidentBytes)
}

// A provider or profile that is named but not defined is left for doctor to
// report: it closes the vision gate, and need not stop the runtime.
func (v Vision) check(c checker) {
	c.require(v.Backend == BackendDirect || v.Backend == BackendACP, "backend", `must be "direct" or "acp"`)
	if v.EndpointURL != "" {
		c.noError("endpoint_url", CheckEndpoint(v.EndpointURL))
	}
	c.variable("token_env", v.TokenEnv)
	c.timeout(v.TimeoutMs)
	for name, provider := range v.Providers {
		section := c.in("providers", name)
		if provider.BaseURL != "" {
			_, err := parseWebURL(provider.BaseURL)
			section.noError("base_url", err)
		}
		section.variable("api_key_env", provider.APIKeyEnv)
	}
	for name, profile := range v.ACPProfiles {
		c.in("acp_profiles", name).require(profile.Command != "", "command", "must name the harness's program")
	}
}

func (n Node) check(c checker) {
	c.require(n.Kind == NodeVision, "kind", `must be "vision"`)
	c.noError("endpoint_url", CheckEndpoint(n.EndpointURL))
	c.variable("token_env", n.TokenEnv)
	if n.TimeoutMs != 0 {
		c.timeout(n.TimeoutMs)
	}
}
