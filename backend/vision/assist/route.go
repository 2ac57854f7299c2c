package assist

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"bobby/backend/config"
	"bobby/backend/vision"
	"bobby/backend/vision/harness"
	"bobby/backend/vision/model"
	"bobby/backend/wire"
)

const repairConnect = "ask the owner to run `bobby vision connect`"

// route is where a session's questions go: a harness, or else an endpoint.
type route struct {
	harness *config.ACPProfile
	// url is empty for a proxy on a free port.
	url      string
	tokenEnv string
	// proxied means that this runtime's proxy serves url, if it runs.
	proxied bool
	timeout time.Duration
}

// routeOf applies the backend gate. A session that names no node takes
// [vision], or else the only node that there is.
func routeOf(settings config.Config, node string) (route, error) {
	own := settings.Vision
	_, proxied := planProxy(own)
	switch nodes := nodeNames(settings); {
	case node != "":
		return nodeRoute(settings, node)
	case own.Backend == config.BackendACP:
		profile, defined := own.ACPProfiles[own.Profile]
		if !defined {
			return route{}, vision.Closed(wire.GateBackend, "[vision] profile names none of [vision.acp_profiles]").WithRepair(repairConnect)
		}
		return route{harness: &profile, timeout: milliseconds(own.TimeoutMs)}, nil
	case own.EndpointURL != "" || proxied:
		return route{url: own.EndpointURL, tokenEnv: own.TokenEnv, proxied: proxied, timeout: milliseconds(own.TimeoutMs)}, nil
	case len(nodes) == 1:
		return nodeRoute(settings, nodes[0])
	case len(nodes) > 1:
		return route{}, vision.Closed(wire.GateBackend, "the session names no vision node").
			WithRepair("set executionPolicy.visionNode to one of: %s", strings.Join(nodes, ", "))
	default:
		return route{}, vision.Closed(wire.GateBackend, "no vision backend is configured").WithRepair(repairConnect)
	}
}

func nodeRoute(settings config.Config, name string) (route, error) {
	node, defined := settings.Nodes[name]
	if !defined {
		return route{}, vision.Closed(wire.GateBackend, "the session's visionNode is not configured").WithRepair("%s", repairNode(settings))
	}
	return route{url: node.EndpointURL, tokenEnv: node.TokenEnv, timeout: milliseconds(cmp.Or(node.TimeoutMs, settings.Vision.TimeoutMs))}, nil
}

func nodeNames(settings config.Config) []string { return slices.Sorted(maps.Keys(settings.Nodes)) }

func repairNode(settings config.Config) string {
	if len(settings.Nodes) == 0 {
		return "leave visionNode out: no node is configured"
	}
	return "leave visionNode out, or use one of: " + strings.Join(nodeNames(settings), ", ")
}

// CheckNode refuses a new session's visionNode unless it is empty or configured.
func (s *Service) CheckNode(name string) error {
	settings := s.settings()
	if _, defined := settings.Nodes[name]; name != "" && !defined {
		return wire.Fail(wire.InvalidRequest, "executionPolicy.visionNode names no configured node").WithRepair("%s", repairNode(settings))
	}
	return nil
}

// backend makes a route ready to use. It sends nothing.
func (s *Service) backend(ctx context.Context, r route) (vision.Backend, error) {
	if r.harness != nil {
		return model.Backend{Chat: harness.Harness{Command: r.harness.Command, Args: r.harness.Args, Auth: r.harness.Auth}}, nil
	}
	if own := s.syncProxy(); r.proxied && own != "" {
		return vision.Endpoint{URL: own, Token: s.token}, nil
	}
	if r.url == "" {
		return nil, vision.Closed(wire.GateBackend, "no vision proxy runs and [vision] has no endpoint_url").
			WithRepair("ask the owner to start bobby without --no-vision")
	}
	token, err := keyOf(ctx, r.tokenEnv)
	if err != nil {
		cause := wire.FailureOf(err)
		return nil, vision.Closed(wire.GateBackend, cause.Message).WithRepair("%s", cause.Repair)
	}
	return vision.Endpoint{URL: r.url, Token: token}, nil
}
