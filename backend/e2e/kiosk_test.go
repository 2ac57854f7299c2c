package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

// kiosk is a site with one form, which counts its orders. /order?hold keeps the answer back.
type kiosk struct {
	url    string
	orders atomic.Int64
}

func newKiosk(t *testing.T) *kiosk {
	t.Helper()
	k := &kiosk{}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><title>Kiosk</title><main><form method="post" action="/order?hold=%t">
			<label>Email address <input name="email" type="email" required></label> <button>Place order</button></form></main>`, r.URL.Query().Has("hold"))
	})
	mux.HandleFunc("POST /order", func(w http.ResponseWriter, r *http.Request) {
		if r.PostFormValue("email") == kioskEmail {
			k.orders.Add(1)
		}
		if r.URL.Query().Get("hold") == "true" {
			<-r.Context().Done()
		}
		fmt.Fprint(w, `<!doctype html><title>Thanks</title><main>Order placed</main>`)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	k.url = server.URL
	return k
}

const kioskEmail = "ada@example.test"

func kioskFill() obj {
	return obj{"purpose": "email", "value": obj{"kind": "setText", "value": kioskEmail}}
}

func kioskSubmit() obj {
	return obj{"purpose": "Place order", "expectedState": showsText("Order placed", patience)}
}

func showsText(text string, within time.Duration) obj {
	return obj{
		"condition": obj{"kind": "text", "target": obj{"role": "main"}, "matcher": obj{"kind": "contains", "value": text}},
		"timeoutMs": within.Milliseconds(),
	}
}

// on addresses a tool's arguments to a page.
func on(handle string, args obj) obj {
	addressed := obj{"workflowHandle": handle}
	maps.Copy(addressed, args)
	return addressed
}
