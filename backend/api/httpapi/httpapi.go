// Package httpapi is the HTTP door.
//
// It only translates. Its guards wrap the router, so every route, present and
// future, refuses a foreign Host or Origin, and all but /healthz need a bearer.
// A request refused before it runs gets {error} and a 4xx or 503; a command
// that ran gets 200 and its outcome.
package httpapi

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"bobby/backend/auth"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

// MCPPath is where MCP is served.
const MCPPath = "/v1/mcp"

const sitePath = "/v1/context/site/"

// Door serves HTTP for one runtime.
type Door struct {
	Runtime *runtime.Runtime
	Tokens  *auth.Store
	// Authority makes and ends tokens for a bearer that holds authority:admin.
	Authority Authority
	MCP       http.Handler
	Version   string
}

// Handler returns every route, behind the guards.
func (d Door) Handler() http.Handler {
	private := http.NewServeMux()
	for _, rt := range routes() {
		private.HandleFunc(rt.method+" "+rt.path, func(_ http.ResponseWriter, r *http.Request) {
			x := exchangeOf(r)
			x.r = r // now with its path values
			x.respond(rt.serve(x))
		})
	}
	private.Handle(MCPPath, d.MCP)
	private.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, wire.Fail(wire.NotFound, "no route has this method and path").WithRepair("see GET /v1/openapi.json"))
	})

	public := http.NewServeMux()
	public.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, Health{OK: true}) })
	public.Handle("/", d.admit(private))
	return refuseForeign(encodeSiteKey(public))
}

// encodeSiteKey lets a site key be sent as it is written. The router would
// redirect its "//" to a single slash.
func encodeSiteKey(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key, asked := strings.CutPrefix(r.URL.Path, sitePath); asked {
			r = r.Clone(r.Context())
			r.URL.RawPath = sitePath + url.PathEscape(key)
		}
		next.ServeHTTP(w, r)
	})
}

// Health is the body of /healthz.
type Health struct {
	OK bool `json:"ok"`
}

// Refusal is the body of a request that never ran.
type Refusal struct {
	Error wire.Failure `json:"error"`
}

// refusalStatus maps the codes of refusals; any other is 503.
var refusalStatus = map[wire.Code]int{
	wire.AuthenticationFailed:   http.StatusUnauthorized,
	wire.MissingCapability:      http.StatusForbidden,
	wire.PolicyDenied:           http.StatusForbidden,
	wire.AwaitingOwner:          http.StatusForbidden,
	wire.VisionAssistDenied:     http.StatusForbidden,
	wire.NotFound:               http.StatusNotFound,
	wire.IdempotencyConflict:    http.StatusConflict,
	wire.CheckpointRequired:     http.StatusConflict,
	wire.ReconciliationRequired: http.StatusConflict,
	wire.InvalidRequest:         http.StatusUnprocessableEntity,
	wire.DeadlineExceeded:       http.StatusUnprocessableEntity,
	wire.ResourceExhausted:      http.StatusTooManyRequests,
}

func refuse(w http.ResponseWriter, err error) {
	failure := wire.FailureOf(err)
	status, known := refusalStatus[failure.Code]
	switch {
	case !known:
		status = http.StatusServiceUnavailable
	case status == http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case status == http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "1")
	}
	writeJSON(w, status, Refusal{Error: *failure})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body)
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.WriteHeader(status)
	_, _ = w.Write(data) // fails only when the client has left
}
