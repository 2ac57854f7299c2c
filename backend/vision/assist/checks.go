package assist

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"time"

	"bobby/backend/config"
	"bobby/backend/vision/harness"
	"bobby/backend/wire"
)

const dialTimeout = 2 * time.Second

// Checks are doctor's findings about vision, which is optional and so only ever
// warns. They open a connection to each endpoint and send nothing on it; a
// remote provider is never contacted.
func Checks(ctx context.Context, settings config.Config) []wire.Check {
	checks := []wire.Check{
		endpointFinding(ctx, settings).check("vision-endpoint", "Vision endpoint"),
		providerFinding(ctx, settings.Vision).check("vision-provider", "Vision provider"),
		keyFinding(ctx, settings.Vision).check("vision-upstream-key", "Vision provider key"),
	}
	for _, name := range nodeNames(settings) {
		node := settings.Nodes[name]
		checks = append(checks, serverFinding(ctx, node.EndpointURL, node.TokenEnv).check("vision-node-"+name, "Vision node "+name))
	}
	return checks
}

// finding is a warning if it has a repair.
type finding struct{ message, repair string }

func (f finding) check(id, title string) wire.Check {
	check := wire.Check{ID: id, Title: title, Severity: wire.SeverityOK, Message: f.message, Repair: f.repair}
	if f.repair != "" {
		check.Severity = wire.SeverityWarn
	}
	return check
}

func findingOf(err error) finding {
	failure := wire.FailureOf(err)
	return finding{failure.Message, failure.Repair}
}

func endpointFinding(ctx context.Context, settings config.Config) finding {
	own := settings.Vision
	_, proxied := planProxy(own)
	switch {
	case own.Backend == config.BackendACP:
		return finding{message: "not used: the backend is an ACP harness"}
	case own.EndpointURL == "" && proxied:
		return finding{message: "bobby's own proxy, on a free port"}
	case own.EndpointURL == "":
		return finding{message: "none is configured"}
	case !proxied:
		return serverFinding(ctx, own.EndpointURL, own.TokenEnv)
	case !listens(ctx, own.EndpointURL):
		return finding{"no proxy listens at " + own.EndpointURL, "run bobby with Vision on, which starts one, or run `bobby vision-proxy`"}
	default:
		return finding{message: own.EndpointURL + " is reachable"}
	}
}

func serverFinding(ctx context.Context, address, tokenEnv string) finding {
	if !listens(ctx, address) {
		return finding{address + " can't be reached", "start that server, or correct its address in config"}
	}
	if _, err := keyOf(ctx, tokenEnv); err != nil {
		return findingOf(err)
	}
	return finding{message: address + " is reachable"}
}

func providerFinding(ctx context.Context, settings config.Vision) finding {
	const reconnect = "run `bobby vision connect`"
	if settings.Backend == config.BackendACP {
		profile, defined := settings.ACPProfiles[settings.Profile]
		if !defined {
			return finding{fmt.Sprintf("config has no [vision.acp_profiles.%s]", settings.Profile), reconnect + " --backend acp"}
		}
		path, err := harness.Check(profile.Command, profile.Args)
		if err != nil {
			return findingOf(err)
		}
		return finding{message: "the ACP harness is " + path}
	}
	if settings.Provider == "" {
		return finding{message: "none is selected"}
	}
	provider, err := providerOf(settings)
	if err != nil {
		return finding{err.Error(), reconnect}
	}
	if _, _, local := localAddress(provider.BaseURL); local && !listens(ctx, provider.BaseURL) {
		return finding{"nothing listens at " + provider.BaseURL, "start the model's server"}
	}
	return finding{message: provider.Model + " at " + provider.BaseURL}
}

func keyFinding(ctx context.Context, settings config.Vision) finding {
	name := settings.Providers[settings.Provider].APIKeyEnv
	if settings.Backend == config.BackendACP || name == "" {
		return finding{message: "none is needed"}
	}
	if _, err := keyOf(ctx, name); err != nil {
		return findingOf(err)
	}
	return finding{message: name + " is set"}
}

func listens(ctx context.Context, address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	connection, err := dialer.DialContext(ctx, "tcp", hostPort(parsed))
	return err == nil && connection.Close() == nil
}
