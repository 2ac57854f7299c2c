// Package shoptest is a shop on loopback that counts the orders it is sent, so
// that tests can compare what bobby reports with what really happened.
package shoptest

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// Shop serves, for any order name:
//
//	/order/{name}   a form whose button stays live, and shows Thanks once the server answers
//	/page?html=     that markup
//	/echo           a page that repeats its query
//	/redirect?to=   a redirect
//	/broken         a dropped connection
//	/download?name= an attachment under that name
type Shop struct {
	server *httptest.Server

	mu     sync.Mutex
	orders map[string]*Order
	hosts  map[string]int
}

// Thanks is the confirmation of an order.
const Thanks = "Thank you for your order"

const orderPage = `<!doctype html><title>Basket</title>
<form><label>Name <input name="name"></label> <button>Place order</button></form>
<a href="#">Back to top</a> <p role="status"></p>
<script>
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const status = document.querySelector("p");
  status.textContent = "";
  const answer = await fetch(location.pathname, { method: "POST" });
  status.textContent = await answer.text();
};
</script>`

// Start serves a shop until the test ends.
func Start(t testing.TB) *Shop {
	s := &Shop{orders: map[string]*Order{}, hosts: map[string]int{}}
	mux := http.NewServeMux()
	page := func(w http.ResponseWriter, markup string) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, markup)
	}
	mux.HandleFunc("GET /order/{name}", func(w http.ResponseWriter, _ *http.Request) { page(w, orderPage) })
	mux.HandleFunc("POST /order/{name}", func(w http.ResponseWriter, r *http.Request) { s.Order(r.PathValue("name")).take(w, r) })
	mux.HandleFunc("/page", func(w http.ResponseWriter, r *http.Request) { page(w, "<!doctype html>"+r.URL.Query().Get("html")) })
	mux.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) { page(w, echo(r)) })
	mux.HandleFunc("/redirect", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	mux.HandleFunc("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	mux.HandleFunc("/download", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", r.FormValue("name")))
		fmt.Fprint(w, "receipt")
	})
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, _ := strings.Cut(r.Host, ":")
		s.mu.Lock()
		s.hosts[host]++
		s.mu.Unlock()
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		s.server.CloseClientConnections()
		s.server.Close()
	})
	return s
}

// echo is a careless page that repeats all that a form sent it.
func echo(r *http.Request) string {
	var sent []string
	for _, values := range r.URL.Query() {
		sent = append(sent, values...)
	}
	text := html.EscapeString(strings.Join(sent, " | "))
	return fmt.Sprintf(`<title>Sent %[1]s</title><h1>Received %[1]s</h1><a href="/echo?%[2]s">Again %[1]s</a>
<script>console.log(document.title)</script>`, text, html.EscapeString(r.URL.RawQuery))
}

// URL is the address of a path.
func (s *Shop) URL(path string) string { return s.server.URL + path }

// URLAt is the address of a path under a name that ends in .localhost.
func (s *Shop) URLAt(host, path string) string {
	return strings.Replace(s.URL(path), "127.0.0.1", host, 1)
}

// Page is the address of a page with the given markup.
func (s *Shop) Page(markup string) string { return s.URL("/page?html=" + url.QueryEscape(markup)) }

// Requests is how many requests came for a host.
func (s *Shop) Requests(host string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hosts[host]
}

// Order returns the order with a name.
func (s *Shop) Order(name string) *Order {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.orders[name] == nil {
		s.orders[name] = &Order{URL: s.URL("/order/" + name), Placed: make(chan struct{})}
	}
	return s.orders[name]
}

// Order is one basket.
type Order struct {
	URL string
	// Placed is closed when the first POST arrives.
	Placed chan struct{}

	mu    sync.Mutex
	posts int
	held  chan struct{}
}

// Posts is how many times the order was placed.
func (o *Order) Posts() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.posts
}

// Hold makes the shop take the order and keep its answer back until release is called.
func (o *Order) Hold() (release func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	held := make(chan struct{})
	o.held = held
	return sync.OnceFunc(func() { close(held) })
}

func (o *Order) take(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	if o.posts++; o.posts == 1 {
		close(o.Placed)
	}
	held := o.held
	o.mu.Unlock()
	if held != nil {
		select {
		case <-held:
		case <-r.Context().Done():
		}
	}
	fmt.Fprint(w, Thanks)
}

// Submit returns the arguments of an intent_submit_and_verify that places an order.
func Submit(timeoutMs int) map[string]any {
	return map[string]any{"purpose": "Place order", "expectedState": Shows(Thanks, timeoutMs)}
}

// Shows returns a wait for some text.
func Shows(text string, timeoutMs int) map[string]any {
	matcher := map[string]any{"kind": "contains", "value": text}
	return map[string]any{
		"condition": map[string]any{"kind": "text", "target": map[string]any{"css": "body"}, "matcher": matcher},
		"timeoutMs": timeoutMs,
	}
}
