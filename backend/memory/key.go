package memory

import (
	sites "bobby/backend/site"
	"bobby/backend/wire"
)

func siteKey(link string) string { return sites.Key(link) }

// siteKeys are the keys that a person may mean by what they typed.
func siteKeys(text string) ([]string, error) {
	if keys := sites.Keys(text); keys != nil {
		return keys, nil
	}
	return nil, wire.Fail(wire.InvalidRequest, "site is not a domain, or an http or https URL").
		WithRepair("write it as example.com or https://example.com; `bobby context list` shows the sites")
}
