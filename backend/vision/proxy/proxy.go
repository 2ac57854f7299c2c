// Package proxy serves bobby's vision JSON in front of another backend.
//
// It listens on loopback only, wants a bearer on every request, refuses web
// pages, and keeps nothing of what passes through it.
package proxy

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"bobby/backend/vision"
	"bobby/backend/wire"
)

const readTimeout = 30 * time.Second

// Options say where a proxy listens and what it stands in front of.
type Options struct {
	Bind    string // host:port; port 0 picks a free one
	Path    string
	Backend vision.Backend
	Timeout time.Duration
	// Admits reports whether a bearer may use the proxy; see SameToken.
	Admits func(ctx context.Context, bearer string) bool
}

// SameToken compares a bearer with a token in constant time. An empty token admits nobody.
func SameToken(bearer, token string) bool {
	return token != "" && subtle.ConstantTimeCompare([]byte(bearer), []byte(token)) == 1
}

// Proxy is a running proxy.
type Proxy struct {
	URL    string
	server *http.Server
}

// Start listens, and serves until Close.
func Start(ctx context.Context, options Options) (*Proxy, error) {
	if host, _, err := net.SplitHostPort(options.Bind); err != nil || !vision.IsLoopback(host) {
		return nil, errors.New("the vision proxy binds only a loopback address with a port, such as 127.0.0.1:9100")
	}
	if !strings.HasPrefix(options.Path, "/") {
		return nil, errors.New("the vision proxy's path must start with /")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Bind)
	if err != nil {
		return nil, fmt.Errorf("the vision proxy can't listen, perhaps because one runs already: %w", err)
	}
	server := &http.Server{Handler: handler(options), ReadTimeout: readTimeout}
	go func() { _ = server.Serve(listener) }() // ends with Close
	return &Proxy{URL: "http://" + listener.Addr().String() + options.Path, server: server}, nil
}

// Close stops listening and cancels the calls in flight.
func (p *Proxy) Close() error { return p.server.Close() }

type handler Options

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	bearer, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	switch {
	case r.Header.Get("Origin") != "":
		refuse(w, http.StatusForbidden, "web pages may not call the vision proxy")
	case !isBearer || !h.Admits(r.Context(), bearer):
		refuse(w, http.StatusUnauthorized, "the bearer is missing or wrong")
	case r.URL.Path != h.Path:
		refuse(w, http.StatusNotFound, "the vision proxy serves only "+h.Path)
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		refuse(w, http.StatusMethodNotAllowed, "the vision proxy takes only POST")
	default:
		h.serve(w, r)
	}
}

// task is a vision.Request or a vision.Extraction, told apart by the schema.
type task struct {
	vision.Request
	Schema  json.RawMessage `json:"schema"`
	Content string          `json:"content"`
}

func (h handler) serve(w http.ResponseWriter, r *http.Request) {
	var asked task
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, vision.MaxRequestBytes)).Decode(&asked); err != nil {
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over %d MiB", vision.MaxRequestBytes>>20))
		} else {
			refuse(w, http.StatusBadRequest, "the body is not a proposal or extraction request")
		}
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), h.Timeout)
	defer cancel()
	answer, err := h.answer(ctx, asked)
	if err != nil {
		refuse(w, statusOf(ctx, err), wire.FailureOf(err).Message)
		return
	}
	reply(w, http.StatusOK, answer)
}

func (h handler) answer(ctx context.Context, asked task) (any, error) {
	switch {
	case asked.Schema != nil:
		value, err := h.Backend.Extract(ctx, vision.Extraction{Schema: asked.Schema, Content: asked.Content, Purpose: asked.Purpose})
		return vision.Extracted{Value: value}, err
	case asked.Purpose == "":
		return nil, wire.Fail(wire.InvalidRequest, "purpose is required")
	case len(asked.Candidates) > vision.MaxCandidates:
		return nil, wire.Fail(wire.InvalidRequest, "candidates holds more than %d", vision.MaxCandidates)
	default:
		return h.Backend.Propose(ctx, asked.Request)
	}
}

func statusOf(ctx context.Context, err error) int {
	switch {
	case wire.HasCode(err, wire.InvalidRequest):
		return http.StatusBadRequest
	case errors.Is(err, vision.ErrBadAnswer):
		return http.StatusUnprocessableEntity
	case ctx.Err() != nil:
		return http.StatusGatewayTimeout
	default:
		return http.StatusBadGateway
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, map[string]string{"error": message})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the caller has gone
}
