package resolve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const controlSelector = "a[href], button, input, select, textarea, summary, [role=button], [role=tab], [role=switch], [role=textbox], [role=combobox], h1, h2, h3"

// oracle starts a Chromium whose elements tell their name in its own accessibility tree.
func oracle(t *testing.T) driver.Browser {
	options := browsertest.Chromium.Options(t)
	launcher := filepath.Join(t.TempDir(), "chromium")
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' \"$@\" --enable-blink-features=ComputedAccessibilityInfo\n", options.Executable)
	if err := os.WriteFile(launcher, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	options.Executable = launcher
	browser, err := browsertest.Chromium.Start(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = browser.Close(context.Background()) })
	return browser
}

func TestNamesAgreeWithChromiumsOwnTree(t *testing.T) {
	pages, err := filepath.Glob("testdata/*.html")
	if err != nil {
		t.Fatal(err)
	}
	tab := newTab(t, oracle(t))
	compared := 0
	for _, page := range pages {
		tab.show(readPage(t, filepath.Base(page)))
		// Each element is numbered in its test id, which a candidate reports among its ids.
		var names []string
		reply := tab.evaluate(`(() => {
			const roots = [document, ...[...document.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? [])];
			return roots.flatMap((root) => [...root.querySelectorAll("` + controlSelector + `")]).map((each, n) => {
				each.dataset.qa = "oracle-" + n + "-";
				return each.type === "file" || !each.checkVisibility() ? "?" : each.computedName;
			});
		})()`)
		if err := json.Unmarshal(reply, &names); err != nil {
			t.Fatal(err)
		}
		for _, c := range tab.find(wire.Target{CSS: controlSelector}) {
			var n int
			_, number, _ := strings.Cut(c.IDs, "oracle-")
			if _, err := fmt.Sscanf(number, "%d-", &n); err != nil {
				t.Fatal(err)
			}
			// Chromium adds the state of its own file button to that input's name.
			if want := strings.Join(strings.Fields(names[n]), " "); want != "?" && c.Name != want {
				t.Errorf("%s: %v is %q to Chromium", page, c.Target, want)
			}
			compared++
		}
	}
	if compared < 200 {
		t.Errorf("only %d names were compared", compared)
	}
}
