package verify

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"
)

// recorded is a trace in a text file, with the verdict that it must get.
type recorded struct {
	Name string `toml:"name"`
	// Want is an outcome, Says a part of the verdict's sentence, and By the latest time for it.
	Want     Outcome     `toml:"want"`
	Says     string      `toml:"says"`
	By       Millis      `toml:"by"`
	Expected Expectation `toml:"expected"`
	Trace
}

func readCases(t *testing.T) (all []recorded) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.toml")
	for _, path := range paths {
		var file struct{ Case []recorded }
		data, err := os.ReadFile(path)
		if err == nil {
			err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&file)
		}
		if err != nil || len(file.Case) == 0 {
			t.Fatalf("%s: %v", path, err)
		}
		for _, c := range file.Case {
			all = append(all, c.withDefaults())
		}
	}
	return all
}

// withDefaults fills in what a trace that was written by hand leaves out.
func (c recorded) withDefaults() recorded {
	const shop = "https://shop.example"
	c.URL, c.Clicked = cmp.Or(c.URL, shop+"/cart"), cmp.Or(c.Clicked, 20)
	c.Expected.Kind, c.Expected.Timeout, c.Expected.Idle = cmp.Or(c.Expected.Kind, Quiet), cmp.Or(c.Expected.Timeout, 10_000), cmp.Or(c.Expected.Idle, 500)
	for i := range c.Requests {
		r := &c.Requests[i]
		r.Method, r.Type, r.Ended = cmp.Or(r.Method, "POST"), cmp.Or(r.Type, "fetch"), cmp.Or(r.Ended, r.Answered)
		if strings.HasPrefix(r.URL, "/") {
			r.URL = shop + r.URL
		}
		c.HasValues = c.HasValues || r.Carries > 0
	}
	if len(c.Looks) == 0 {
		c.Looks = []Look{{At: c.Clicked, Form: Kept}}
	}
	return c
}

// until is as much of a trace as had happened by a moment.
func (t Trace) until(now Millis) Trace {
	t.Now = now
	t.Looks = where(t.Looks, func(l Look) bool { return l.At <= now })
	t.Messages = where(t.Messages, func(m Message) bool { return m.At <= now })
	for i, m := range t.Messages {
		if m.Gone > now {
			t.Messages[i].Gone = 0
		}
	}
	t.Requests = where(t.Requests, func(r Request) bool { return r.At <= now })
	for i, r := range t.Requests {
		if r.Answered > now {
			t.Requests[i] = Request{At: r.At, Method: r.Method, URL: r.URL, Type: r.Type, Main: r.Main, Ignored: r.Ignored, Sent: r.Sent}
		}
	}
	return t
}

// replay looks every few milliseconds until there is a verdict.
func (c recorded) replay() (Verdict, Millis) {
	const interval = 25
	for now := c.Looks[0].At; ; now += interval {
		if verdict := Judge(c.until(now), c.Expected, DefaultDelays); verdict.LookAgain <= now {
			return verdict, now
		}
	}
}

func TestRecordedTraces(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			verdict, at := c.replay()
			if got := verdict.Sentence(strings.Join(verdict.Quotes, " ")); verdict.Outcome != c.Want || !strings.Contains(got, c.Says) || c.By != 0 && at > c.By {
				t.Errorf("%s at %d ms: %s\nwant %s by %d ms, saying %q", verdict.Outcome, at, got, c.Want, c.By, c.Says)
			}
		})
	}
}

func TestTelemetryAndPollsChangeNoVerdict(t *testing.T) {
	cases := where(readCases(t), func(c recorded) bool { return c.Want != Unmet })
	rapid.Check(t, func(t *rapid.T) {
		c := cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")]
		status := rapid.SampledFrom([]int{200, 204, 401, 429, 500}).Draw(t, "status")
		first, period := Millis(rapid.IntRange(1, 300).Draw(t, "first")), Millis(rapid.IntRange(400, 1000).Draw(t, "period"))
		noise := []Request{{At: first, Method: "POST", URL: "https://shop.example/collect", Type: "fetch", Status: status, Answered: first + 40, Ended: first + 40}}
		for at := first - 3*period; at < 3000; at += period {
			noise = append(noise, Request{At: at, Method: "GET", URL: "https://shop.example/news", Type: "xhr", Status: status, Answered: at + 30, Ended: at + 30})
		}
		c.Requests = slices.SortedStableFunc(slices.Values(slices.Concat(c.Requests, noise)), func(a, b Request) int { return int(a.At - b.At) })
		if verdict, _ := c.replay(); verdict.Outcome != c.Want {
			t.Fatalf("%s: %+v, want %s", c.Name, verdict, c.Want)
		}
	})
}

func TestReadSent(t *testing.T) {
	values := Distinctive([]string{"1 Mühl Lane", "+44 20 7946 0000", "1", "true"})
	for body, want := range map[string]Sent{
		`street=1+M%C3%BChl+Lane&phone=%2B442079460000`: {Carries: 2},
		`{"street":"1 M\u00fchl Lane","gift":true}`:     {Carries: 1},
		`{"event":"click","count":1,"first":true}`:      {},
		`{"query":"query { cart }"}`:                    {Reads: true},
		`{"query":"mutation { order }"}`:                {},
	} {
		if got := ReadSent("https://shop.example/order", body, values); got != want {
			t.Errorf("ReadSent(%s) = %+v, want %+v", body, got, want)
		}
	}
}

func TestReadAnswer(t *testing.T) {
	for want, bodies := range map[Answer][]string{
		Accepts: {`{"ok":true}`, `{"status":"success","error":null}`, `42["order",{"success":true}]`},
		Refuses: {
			`{"ok":false}`, `{"data":null,"errors":[{"message":"No stock"}]}`, `{"data":{"order":null},"errors":[{}]}`, `{"error":"Card declined"}`,
			`{"data":{"create":{"order":null,"userErrors":[{"field":"zip"}]}}}`, `{"jsonrpc":"2.0","id":4,"error":{"code":-32602}}`, `{"code":422}`,
		},
		Breaks: {`{"ok":false,"code":500}`, `{"errors":[{"extensions":{"code":"INTERNAL_SERVER_ERROR"}}]}`, `{"error":"upstream timed out"}`},
		Wavers: {`{"data":{"order":{"id":1}},"errors":[{}]}`, `{"id":7,"status":"failed"}`, `Card declined`, `{"message":"Card declined"}`, `[{"ok":true},{"ok":false}]`},
		"":     {``, `{}`, `OK`, `{"id":7,"errors":[]}`, `{"message":"It could not be better"}`, `<h1>Received</h1>`, `{"data":{"order":{"id":1}}}`},
	} {
		for _, body := range bodies {
			if got := ReadAnswer(body, []string{"It could not be better"}); got != want {
				t.Errorf("ReadAnswer(%s) = %q, want %q", body, got, want)
			}
		}
	}
}

func TestToneOfWords(t *testing.T) {
	for want, texts := range map[tone][]string{
		pleased: {"Your changes were saved.", "Order placed. If you cannot find the email, call us.", "Imported successfully, no errors", "Deleted. This cannot be undone", "Commande enregistrée"},
		refusing: {
			"Your card was declined.", "No order was placed", "Your changes weren’t saved", "Username or password is incorrect.",
			"That name is already taken", "Die Zahlung wurde abgelehnt", "Paiement refusé", "No se pudo guardar", "支付失败",
		},
		troubled:  {"Something went wrong.", "We could not reach the server", "Order saved, but the email could not be sent", "Failed to load orders"},
		demanding: {"Name is required", "Please enter a valid date"},
		neutral:   {"Checkout", "Saving…", "No orders yet", "You will not be charged until it ships"},
	} {
		for _, text := range texts {
			if got := toneOfWords(text); got != want {
				t.Errorf("toneOfWords(%q) = %d, want %d", text, got, want)
			}
		}
	}
}

func BenchmarkJudgeABusyPage(b *testing.B) {
	trace := Trace{Now: 900, Clicked: 20, URL: "https://shop.example/", Looks: []Look{{At: 900, Arrived: 200}}}
	for i := range Millis(200) {
		trace.Requests = append(trace.Requests, Request{At: 200 + i, Method: "GET", URL: fmt.Sprintf("https://shop.example/static/%d.js", i), Type: "script", Answered: 500, Ended: 500})
	}
	for i := range 30 {
		trace.Messages = append(trace.Messages, Message{At: 300, Text: fmt.Sprintf("Item %d of the basket ships on Monday, by courier", i), Markup: "row message"})
	}
	for b.Loop() {
		Judge(trace, Expectation{Kind: Quiet, Timeout: 5000, Idle: 500}, DefaultDelays)
	}
}
