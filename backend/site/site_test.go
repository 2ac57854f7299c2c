package site

import (
	"strings"
	"testing"
)

func TestKeys(t *testing.T) {
	for text, want := range map[string]string{
		"https://www.Shop.example.co.uk:8443/a?b#c": "https://example.co.uk",
		"https://ada.github.io/":                    "https://ada.github.io",
		"http://ada:pw@127.0.0.1:8080/":             "http://127.0.0.1",
		"http://[::1]:80/":                          "http://[::1]",
		"http://localhost:3000":                     "http://localhost",
		"https://example.com./":                     "https://example.com",
		"https://Bücher.example":                    "https://xn--bcher-kva.example",
		"https://example.com/100%":                  "https://example.com",
		"www.example.com/cart":                      "https://example.com http://example.com",
		"localhost:3000":                            "https://localhost http://localhost",
		"::1":                                       "https://[::1] http://[::1]",
		"file:///etc/passwd":                        "",
		"../other":                                  "",
		"":                                          "",
	} {
		if keys := Keys(" " + text + "\n"); strings.Join(keys, " ") != want {
			t.Errorf("Keys(%q) = %v; want %q", text, keys, want)
		}
	}
}

func TestOnlyARouteInTheFragmentMakesAnotherPage(t *testing.T) {
	const cart = "https://shop.example/cart"
	for ending, same := range map[string]bool{"#": true, "#top": true, "?": true, "?#top": true, "#/pay": false, "#!pay": false, "?step=2": false} {
		if got := Page(cart+ending) == Page(cart); got != same {
			t.Errorf("%s is the same page: %v, want %v", ending, got, same)
		}
	}
}
