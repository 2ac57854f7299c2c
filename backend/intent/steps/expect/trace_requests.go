package expect

import (
	"net/http"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/site"
	"bobby/backend/verify"
)

// pollMemory is how far back requests are looked at, to tell a poll.
const pollMemory = 30 * time.Second

// tracedRequests are the requests of the page and of its new tabs, oldest first.
func (e *Expectation) tracedRequests() []verify.Request {
	var traced []verify.Request
	if e.popup != nil {
		traced = e.requestsOf(e.popup.Page, e.popup.requests, e.recording)
		traced = append(traced, e.requestsOf(e.Page, e.requests, nil)...)
	} else {
		traced = e.requestsOf(e.Page, e.requests, e.recording)
	}
	for _, tab := range e.NewTabs() {
		// A form may be sent to a new tab. What that then loads is its own business.
		if requests := e.requestsOf(tab, 0, nil); len(requests) > 0 && requests[0].Main {
			traced = append(traced, requests[0])
		}
	}
	traced = append(traced, e.socketRequests()...)
	slices.SortStableFunc(traced, func(a, b verify.Request) int { return int(a.At - b.At) })
	return traced
}

// requestsOf joins each of a page's requests with its redirects. The first `earlier` came before the click.
func (e *Expectation) requestsOf(page *browser.Page, earlier uint64, recording *browser.Recording) []verify.Request {
	ignoring := e.Condition
	ignoring.IgnoreLongLived = false // a slow submission is still the submission
	var traced []verify.Request
	places := map[string]int{}
	for _, r := range page.Requests(min(earlier, e.Before.EarlierRequests)) {
		if r.IsAmongFirst(earlier) && (e.began.Sub(r.Started) > pollMemory || r.Started.Before(e.Before.Arrived) || r.Type != "fetch" && r.Type != "xhr") {
			continue
		}
		place, redirected := places[r.ID()]
		if !redirected {
			place, places[r.ID()] = len(traced), len(traced)
			first := verify.Request{At: e.millis(r.Started), Method: r.Method, URL: r.URL, Type: r.Type, Main: r.Main, Ignored: r.IgnoredBy(ignoring)}
			if r.IsAmongFirst(earlier) {
				first.At = -e.millis(e.began.Add(e.began.Sub(r.Started)))
			}
			traced = append(traced, first)
		}
		t := &traced[place]
		t.Answered, t.Ended, t.Ignored = e.millis(r.Answered()), e.millis(r.Ended()), t.Ignored || r.IsStream()
		// These redirects ask for the same request again, elsewhere.
		if !redirected || t.Status == http.StatusTemporaryRedirect || t.Status == http.StatusPermanentRedirect {
			t.Status = r.Status
		} else {
			t.LedTo, t.LastStatus = site.WithoutQuery(r.URL), r.Status
		}
		if t.At >= 0 && recording != nil {
			e.readBodies(t, r, recording)
		}
	}
	// A query may hold what was typed.
	for i := range traced {
		traced[i].URL = site.WithoutQuery(traced[i].URL)
	}
	return traced
}

func (t *tracer) readBodies(traced *verify.Request, r browser.Request, recording *browser.Recording) {
	sent, received := recording.Bodies(r)
	traced.Sent, traced.Body = t.sentIn(traced.URL, sent), t.answerIn(received)
	if r.IsJSON() && r.Method != http.MethodGet && !r.IsFinished() {
		traced.Body = verify.Unfinished
	}
}

// sentIn and answerIn read a body once, though every look asks.
func (t *tracer) sentIn(address, body string) verify.Sent {
	sent, known := t.readSent[address+body]
	if !known {
		sent = verify.ReadSent(address, body, t.values)
		t.readSent[address+body] = sent
	}
	return sent
}

func (t *tracer) answerIn(body string) verify.Answer {
	answer, known := t.readAnswers[body]
	if !known {
		answer = verify.ReadAnswer(body, t.values)
		t.readAnswers[body] = answer
	}
	return answer
}

// socketRequests takes each message that was sent for a request. Its answer is the
// first message back that says yes or no, or else the first of all.
func (t *tracer) socketRequests() (traced []verify.Request) {
	if t.recording == nil {
		return nil
	}
	messages := t.recording.SocketMessages()
	for i, m := range messages {
		if !m.Sent {
			continue
		}
		r := verify.Request{At: t.millis(m.At), Method: "SEND", URL: t.trace.URL, Type: verify.Socket, Sent: t.sentIn("", m.Data)}
		for _, reply := range messages[i+1:] {
			switch {
			case reply.Sent || reply.Socket != m.Socket || r.Body != "":
			case reply.Closed:
				r.Answered, r.Ended = 0, t.millis(reply.At)
			case r.Answered == 0 || t.answerIn(reply.Data) != "":
				r.Answered, r.Body = t.millis(reply.At), t.answerIn(reply.Data)
			}
		}
		traced = append(traced, r)
	}
	return traced
}
