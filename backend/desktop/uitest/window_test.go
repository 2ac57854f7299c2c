package uitest

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"bobby/backend/api/ownerapi"
	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/desktop"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

var shots = flag.String("shots", "", "save a picture of every audited screen in this `DIR`")

const frontend = "../../../frontend"

// window is the built frontend in Chromium, on a real backend.
type window struct {
	owner
	app  *desktop.Backend
	desk *desk
	page driver.Page

	mu      sync.Mutex
	replies bytes.Buffer // all that the backend sent to the window
}

func (o owner) openWindow(screen string) *window {
	o.t.Helper()
	w := &window{owner: o}
	w.app, w.desk = o.openApp()
	server := httptest.NewServer(w.handler())
	o.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	w.page = browsertest.NewPage(o.t, browsertest.Chromium.Browser(o.t))
	must(o.t, w.page.Navigate(o.t.Context(), server.URL))
	w.until("window.probe")
	w.click(screen)
	return w
}

func (w *window) handler() http.Handler {
	index, err := os.ReadFile(filepath.Join(frontend, "dist", "index.html"))
	if err != nil {
		w.t.Fatalf("%v; run `make build` first", err)
	}
	index = bytes.Replace(index, []byte("<title>"), []byte(`<script src="/probe.js"></script><title>`), 1)
	file := func(path string) http.HandlerFunc {
		return func(out http.ResponseWriter, r *http.Request) { http.ServeFile(out, r, path) }
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(filepath.Join(frontend, "dist"))))
	mux.HandleFunc("/{$}", func(out http.ResponseWriter, _ *http.Request) { _, _ = out.Write(index) })
	mux.Handle("/probe.js", file("testdata/probe.js"))
	mux.Handle("/axe.js", file(filepath.Join(frontend, "node_modules", "axe-core", "axe.min.js")))
	mux.HandleFunc("/call", func(out http.ResponseWriter, r *http.Request) {
		output, err := w.app.Call(r.Context(), r.FormValue("op"), json.RawMessage(r.FormValue("input")))
		reply, _ := json.Marshal(ownerapi.Reply{Output: output, Error: wire.FailureOf(err)})
		w.mu.Lock()
		w.replies.Write(reply)
		w.mu.Unlock()
		out.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(out, "export default %s", reply)
	})
	return mux
}

func (w *window) wasSent(text string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return bytes.Contains(w.replies.Bytes(), []byte(text))
}

func evaluate[T any](w *window, format string, args ...any) T {
	w.t.Helper()
	var value T
	raw, err := w.page.Evaluate(w.t.Context(), fmt.Sprintf(format, args...))
	must(w.t, err)
	must(w.t, json.Unmarshal(raw, &value))
	return value
}

func (w *window) text() string {
	w.t.Helper()
	return evaluate[string](w, "document.body?.innerText ?? ''")
}

// until waits for a script's condition.
func (w *window) until(format string, args ...any) {
	w.t.Helper()
	condition := fmt.Sprintf(format, args...)
	eventually(w.t, func() string {
		w.t.Helper()
		if evaluate[bool](w, "Boolean(%s)", condition) {
			return ""
		}
		return fmt.Sprintf("never true: %s\nthe window shows:\n%s", condition, w.text())
	})
}

// see waits until the window, or the dialog in front of it, shows each text.
func (w *window) see(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		w.until("probe.text().includes(%q)", text)
	}
}

func (w *window) seeNo(text string) {
	w.t.Helper()
	w.until("!document.body.innerText.includes(%q)", text)
}

func (w *window) seeChecked(name string, checked bool) {
	w.t.Helper()
	w.until(`probe.control(%q, "[role=switch]")?.ariaChecked === "%t"`, name, checked)
}

// click presses each named control in turn, once it is there and holds still.
func (w *window) click(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.clickAt(fmt.Sprintf("probe.centre(%q)", name))
	}
}

func (w *window) clickNode(label string) {
	w.t.Helper()
	w.clickAt(fmt.Sprintf("probe.nodeCentre(%q)", label))
}

func (w *window) clickAt(locate string) {
	w.t.Helper()
	var point driver.Point
	eventually(w.t, func() string {
		w.t.Helper()
		before := evaluate[*driver.Point](w, "%s", locate)
		after := evaluate[*driver.Point](w, "new Promise(requestAnimationFrame).then(() => %s)", locate)
		if before == nil || after == nil || *before != *after {
			return fmt.Sprintf("nothing to click at %s\nthe window shows:\n%s", locate, w.text())
		}
		point = *after
		return ""
	})
	at := driver.Spot{Frame: w.frame(), InFrame: point, InPage: point}
	must(w.t, w.page.Pointer(w.t.Context(),
		driver.PointerStep{Action: driver.Move, At: at}, driver.PointerStep{Action: driver.Down, At: at}, driver.PointerStep{Action: driver.Up, At: at}))
}

func (w *window) frame() driver.FrameID { return w.page.Frames()[0].ID }

func (w *window) fill(name, text string) {
	w.t.Helper()
	w.click(name)
	w.press("Control+a")
	must(w.t, w.page.InsertText(w.t.Context(), w.frame(), text))
}

// pick chooses an option of a select with the arrow keys.
func (w *window) pick(name, option string) {
	w.t.Helper()
	list := fmt.Sprintf(`probe.control(%q, "select")`, name)
	w.until("[...%s?.options ?? []].some(o => o.text === %q)", list, option)
	w.until("(%s.focus(), true)", list)
	w.press("Home")
	for !evaluate[bool](w, "%s.selectedOptions[0].text === %q", list, option) {
		w.press("ArrowDown")
	}
}

// press takes keys such as "Enter" and "Control+a".
func (w *window) press(keys ...string) {
	w.t.Helper()
	for _, key := range keys {
		parts := strings.Split(key, "+")
		last := len(parts) - 1
		must(w.t, w.page.Press(w.t.Context(), w.frame(), driver.Key{Value: parts[last], Modifiers: parts[:last]}))
	}
}

// audit checks what is on screen for accessibility in both themes, and for any script error so far.
func (w *window) audit(name string) {
	w.t.Helper()
	w.until(`!document.querySelector(".skeleton")`)
	for i, theme := range []string{"dark", "light"} {
		// A theme changes only colours, so the other rules run once.
		for _, violation := range evaluate[[]string](w, "probe.audit(%q, %t)", theme, i > 0) {
			w.t.Errorf("%s, %s theme: %s", name, theme, violation)
		}
		if *shots != "" {
			picture, err := w.page.Screenshot(w.t.Context(), false)
			must(w.t, err)
			must(w.t, disk.WriteFile(filepath.Join(*shots, name+"-"+theme+".png"), picture))
		}
	}
	for _, fault := range evaluate[[]string](w, "probe.faults") {
		w.t.Errorf("%s: %s", name, fault)
	}
}

func (w *window) seeCopied(want string) {
	w.t.Helper()
	eventually(w.t, func() string {
		clipboard, _ := w.desk.state()
		return unless(strings.Contains(clipboard, want), "the clipboard holds %q, want %q in it", clipboard, want)
	})
}
