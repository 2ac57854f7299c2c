package chromium

import (
	"slices"
	"testing"
)

func TestEdgeOnWindowsIsToldNotToRestartItself(t *testing.T) {
	if !slices.Contains(systemFlags("windows"), "--edge-skip-compat-layer-relaunch") || len(systemFlags("linux")) > 0 {
		t.Errorf("got %q and %q", systemFlags("windows"), systemFlags("linux"))
	}
}

func TestOnlyACookieUnderTheKeyringsKeyCounts(t *testing.T) {
	const cipher = "\x9c\x01\xf3a\x88Z\xe0\x11k\xb7\xcc3\x80\x05\xd9q"
	for row, want := range map[string]bool{
		"shop.examplesidv11" + cipher + "/": true, "shop.examplesidv10" + cipher + "/": false,
		"shop.example/api/v11" + cipher: false, "shop.examplev11-of-our-banner-was-seen": false, cipher + "v11" + cipher: false, "shop.examplev11": false,
	} {
		if got := holdsKeyringCookie([]byte(row)); got != want {
			t.Errorf("%q: %t", row, got)
		}
	}
}
