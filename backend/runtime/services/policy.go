package services

import (
	"strings"

	"bobby/backend/runtime/policy"
)

func (rt *Services) urlPolicy() policy.URLs {
	config := rt.Config()
	return policy.URLs{
		Allow: config.Browser.AllowSites, Deny: config.Browser.DenySites,
		OwnPorts: []int{int(rt.port.Load()), config.Server.Port},
	}
}

// CheckURL applies the policy to an address that an agent asks for.
func (rt *Services) CheckURL(address string) error { return rt.urlPolicy().Check(address) }

// GuardURL applies the policy to a frame, popup or redirect. A page may also
// show content of its own making, which reaches no site.
func (rt *Services) GuardURL(address string) error {
	if scheme, _, _ := strings.Cut(address, ":"); scheme == "blob" || scheme == "data" || address == "about:srcdoc" {
		return nil
	}
	return rt.CheckURL(address)
}
