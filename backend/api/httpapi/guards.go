package httpapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"bobby/backend/wire"
)

const (
	bodyTimeout = 30 * time.Second
	// maxDrained is how much of an oversized body is read, so that its sender sees the 413 and not a reset.
	maxDrained = 16 * wire.MaxBodyBytes
	// recheckEvery is how soon a revoked or expired bearer loses its open streams.
	recheckEvery = time.Second
)

// refuseForeign keeps web pages out: Host stops DNS rebinding, and Origin stops
// other sites, those on other local ports too.
func refuseForeign(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		foreignOrigin := func(origin string) bool {
			host, isHTTP := strings.CutPrefix(origin, "http://")
			return !isHTTP || !isOwnHost(r, host)
		}
		switch {
		case !isOwnHost(r, r.Host):
			refuse(w, wire.Fail(wire.PolicyDenied, "the Host header is not bobby's own address").WithRepair("use the URL that `bobby status` shows"))
		case slices.ContainsFunc(r.Header.Values("Origin"), foreignOrigin):
			refuse(w, wire.Fail(wire.PolicyDenied, "web pages may not call bobby").WithRepair("call from a program, with no Origin header"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isOwnHost(r *http.Request, host string) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if !ok {
		return false
	}
	name, hasPort := strings.CutSuffix(strings.ToLower(host), fmt.Sprintf(":%d", local.Port))
	return (hasPort || local.Port == 80) && slices.Contains([]string{"127.0.0.1", "localhost", "[::1]"}, name)
}

type exchangeKey struct{}

func exchangeOf(r *http.Request) *exchange {
	x, _ := r.Context().Value(exchangeKey{}).(*exchange)
	return x
}

// admit lets a request in if its bearer is good and its body small, and cancels
// it if the bearer stops being good.
func (d Door) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{Door: d, w: w, r: r}
		if err := x.authenticate(); err != nil {
			refuse(w, err)
			return
		}
		if !x.readBody() {
			return
		}
		ctx, cancel := context.WithCancel(context.WithValue(r.Context(), exchangeKey{}, x))
		defer cancel()
		go d.cancelOnRevocation(ctx, cancel, bearerOf(r))
		admitted := r.WithContext(ctx)
		admitted.Body = io.NopCloser(bytes.NewReader(x.body))
		next.ServeHTTP(w, admitted)
	})
}

func bearerOf(r *http.Request) string {
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(bearer)
}

func (x *exchange) authenticate() (err error) {
	x.principal, err = x.Tokens.Authenticate(bearerOf(x.r))
	return err
}

func (d Door) cancelOnRevocation(ctx context.Context, cancel context.CancelFunc, bearer string) {
	defer cancel()
	for ticks := time.Tick(recheckEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if _, err := d.Tokens.Authenticate(bearer); err != nil {
				return
			}
		}
	}
}

// readBody reports whether the body was read; if not, it has answered.
func (x *exchange) readBody() bool {
	if x.r.ContentLength == 0 {
		return true
	}
	control := http.NewResponseController(x.w)
	err := control.SetReadDeadline(time.Now().Add(bodyTimeout))
	if err == nil {
		x.body, err = io.ReadAll(io.LimitReader(x.r.Body, wire.MaxBodyBytes+1))
	}
	if len(x.body) > wire.MaxBodyBytes {
		_, _ = io.CopyN(io.Discard, x.r.Body, maxDrained)
		tooLarge := wire.Fail(wire.ResourceExhausted, "the body is over %d bytes", wire.MaxBodyBytes).WithRepair("send less in one request")
		tooLarge.Retryable = false
		writeJSON(x.w, http.StatusRequestEntityTooLarge, Refusal{Error: *tooLarge})
		return false
	}
	if errors.Join(err, control.SetReadDeadline(time.Time{})) != nil {
		refuse(x.w, wire.Invalid("the body", "did not arrive whole").WithRepair("send the request again"))
		return false
	}
	return true
}
