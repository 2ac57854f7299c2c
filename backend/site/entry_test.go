package site_test

import (
	"strconv"
	"strings"
	"testing"

	"bobby/backend/site"
)

func TestAnEntryThatCanMatchNothingIsNamed(t *testing.T) {
	for _, entry := range []string{
		"localhost, 127.0.0.1", "localhost*", "a.test b.test", "a.*.test", "*.", "ftp://a.test", "a.test:99999", "a.test:0", "127.1", "192.168.*",
		"10.0.0.0/8", "https://a.test/,https://b.test/", "a..test", "“a.test”", "a.test;b.test", "https://",
	} {
		if err := site.CheckEntry(entry); err == nil || !strings.Contains(err.Error(), strconv.Quote(entry)) {
			t.Errorf("%q: %v", entry, err)
		}
	}
}

func TestEveryAcceptedEntryMatchesSomething(t *testing.T) {
	const untidy = " Example.COM. "
	for entry, address := range map[string]string{
		"*": "http://a.test", untidy: "https://www.example.com", "*.a.test": "http://b.a.test", "bücher.example": "http://xn--bcher-kva.example",
		"HTTPS://a.test/path?q": "https://a.test", "localhost:080": "http://localhost", "::1": "http://[::1]:3", "my_host": "http://my_host", "127.0.0.1": "http://127.0.0.1:1",
	} {
		place, _ := site.PlaceOf(address)
		if err := site.CheckEntry(entry); err != nil || !site.Covers([]string{entry}, place) {
			t.Errorf("%q does not cover %s: %v", entry, address, err)
		}
	}
}
