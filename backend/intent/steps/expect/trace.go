package expect

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps/control"
	"bobby/backend/site"
	"bobby/backend/verify"
	"bobby/backend/wire"
)

// maxMessages bounds a trace on a page that never stops writing.
const maxMessages = 300

// shownBefore is what a frame showed just before a submit.
type shownBefore struct {
	Undone *wire.Target
	// Form is how the page script knows the form again.
	Form        json.RawMessage
	Notices     []string
	Text        string
	Credentials verify.Credentials
}

// aftermath is what a frame did after the click. Its times count from the start of the watch.
type aftermath struct {
	// Replaced means that the document came after the click.
	Replaced bool
	// Redrawn means that the part of the page with the control was drawn anew.
	Redrawn          bool
	Written, Changed float64

	Form        verify.Form
	Marks       verify.Marks
	Issues      []wire.ValidationIssue
	Messages    []pageMessage
	Credentials verify.Credentials
}

type pageMessage struct {
	verify.Message
	Written float64
}

// tracer records what follows a click, for verify to judge.
type tracer struct {
	trace verify.Trace
	began time.Time

	// The rest is for a submit.
	form        json.RawMessage
	frame       driver.FrameID
	values      []string
	saidBefore  []shownBefore
	issues      []wire.ValidationIssue
	recording   *browser.Recording
	readSent    map[string]verify.Sent
	readAnswers map[string]verify.Answer
}

// millis is a moment of the trace. One that has come is never 0.
func (t *tracer) millis(at time.Time) verify.Millis {
	if at.IsZero() {
		return 0
	}
	return max(1, verify.Millis(at.Sub(t.began).Milliseconds()))
}

func pageMillis(ms float64) verify.Millis { return verify.Millis(math.Ceil(ms)) }

// noteShownBefore keeps what the frames showed before a submit by k.
func (t *tracer) noteShownBefore(k control.Control, replies []browser.Reply[shownBefore]) {
	t.frame, t.saidBefore = k.Element.Frame.ID, nil
	t.trace.URL, t.trace.Control = k.Element.Frame.URL, k.Target.AccessibleName
	for _, reply := range replies {
		t.saidBefore = append(t.saidBefore, reply.Value)
		if reply.Frame.ID != t.frame {
			continue
		}
		var form struct{ Passwords int }
		_ = json.Unmarshal(reply.Value.Form, &form) // a control that has gone has no form, and is not clicked
		t.form, t.trace.SendsPassword = reply.Value.Form, form.Passwords > 0
		t.trace.WasSignIn = verify.IsSignIn(reply.Frame.URL, reply.Value.Credentials)
	}
}

// observe adds a look at the page to the trace. It began when the condition was tested, which holds or not.
func (e *Expectation) observe(ctx context.Context, began time.Time, holds bool) error {
	page, state := e.Page, e.Page.State()
	look := verify.Look{Holds: holds, Moved: e.wentElsewhere(), Closed: e.popup != nil}
	if holds && e.ArrivedAt != e.Page {
		page, state = e.ArrivedAt, e.ArrivedAt.State()
	}
	if page != e.Page || e.NewDocument() {
		look.Arrived, look.Status, look.Unreachable = e.millis(state.Arrived), state.HTTPStatus, state.ErrorPage
	}
	if state.URL != e.Before.URL {
		look.URL = state.URL
		look.InQuery = holds && e.Kind == wire.ConditionURL && !e.matches(site.WithoutQuery(state.URL))
	}
	// Half a document is read only if it already shows what was expected.
	if look.Loading = !state.Loaded(); !state.ErrorPage && !state.Navigating && (!look.Loading || holds && e.ReadsElements()) {
		replies, err := browser.AskShown[aftermath](ctx, page, "readAftermath", browser.Args{"form": e.form})
		if err != nil {
			return err
		}
		if now := page.State(); now.Documents != state.Documents || now.URL != state.URL {
			return browser.ErrStale
		}
		look.At = e.millis(time.Now())
		e.noteAftermath(&look, replies, page.Effects().Dialogs[min(len(e.effects.Dialogs), len(page.Effects().Dialogs)):])
	}
	look.Loading = look.Loading || page.State().Navigating
	e.addLook(look)
	e.trace.Now, e.trace.Requests = e.millis(began), e.tracedRequests()
	return nil
}

func (t *tracer) addLook(look verify.Look) {
	if n := len(t.trace.Looks); n > 0 {
		if look.At = t.trace.Looks[n-1].At; look == t.trace.Looks[n-1] {
			return
		}
	}
	look.At = t.millis(time.Now())
	t.trace.Looks = append(t.trace.Looks, look)
}

func (t *tracer) noteAftermath(look *verify.Look, replies []browser.Reply[aftermath], dialogs []wire.Dialog) {
	var shown []verify.Message
	t.issues = nil
	for i, reply := range replies {
		after, own := reply.Value, i == 0 || reply.Frame.ID == t.frame
		if after.Replaced && i > 0 && reply.Frame.ID == t.frame {
			look.Moved = true
		}
		look.Written = max(look.Written, pageMillis(after.Written))
		if changed := pageMillis(after.Changed); changed != 0 && (look.Changed == 0 || changed < look.Changed) {
			look.Changed = changed
		}
		// Adverts and chat boxes have their own troubles.
		if !own && after.Replaced && !site.Same(reply.Frame.URL, t.trace.URL) {
			continue
		}
		if own && t.form != nil && verify.IsSignIn(reply.Frame.URL, after.Credentials) {
			look.SignIn, look.AsksPassword = true, after.Credentials.Password
		}
		if own {
			look.Form = cmp.Or(after.Form, look.Form)
		}
		if look.Marks == "" || look.Marks == verify.OldMarks {
			look.Marks = cmp.Or(after.Marks, look.Marks)
		}
		for _, issue := range after.Issues {
			issue.Target.FramePath = reply.Frame.Path
			t.issues = append(t.issues, issue)
		}
		for _, m := range after.Messages {
			m.At = cmp.Or(pageMillis(m.Written), look.At)
			m.Repeated = (m.Written == 0 || after.Redrawn) && t.wasSaid(m.Message)
			shown = append(shown, m.Message)
		}
	}
	for _, dialog := range dialogs {
		if dialog.Type == "alert" {
			shown = append(shown, verify.Message{At: look.At, Text: dialog.Message, Markup: "alert"})
		}
	}
	t.noteMessages(shown, look.At)
}

// wasSaid reports whether a line was to be seen before the click. A notice may have
// been in the page's text while it was transparent, so those were listed.
func (t *tracer) wasSaid(m verify.Message) bool {
	return slices.ContainsFunc(t.saidBefore, func(before shownBefore) bool {
		return slices.Contains(before.Notices, m.Text) || !m.IsNotice() && strings.Contains(before.Text, m.Text)
	})
}

// noteMessages adds the messages that are new, and dates those that have gone.
func (t *tracer) noteMessages(shown []verify.Message, now verify.Millis) {
	for i := range shown {
		shown[i].Text = t.withoutValues(shown[i].Text)
	}
	for i, known := range t.trace.Messages {
		same := func(m verify.Message) bool { return m.Text == known.Text && (m.Repeated || !known.Repeated) }
		if known.Gone != 0 {
			continue
		}
		if !slices.ContainsFunc(shown, same) {
			t.trace.Messages[i].Gone = now
		}
		shown = slices.DeleteFunc(shown, same)
	}
	for _, m := range shown {
		if len(t.trace.Messages) >= maxMessages {
			oldest := max(0, slices.IndexFunc(t.trace.Messages, func(m verify.Message) bool { return m.Gone != 0 }))
			t.trace.Messages = slices.Delete(t.trace.Messages, oldest, oldest+1)
		}
		t.trace.Messages = append(t.trace.Messages, m)
	}
}

// withoutValues keeps what was typed from being taken for the page's own words, or quoted back.
func (t *tracer) withoutValues(text string) string {
	for _, value := range t.values {
		if strings.Contains(value, text) {
			return "…"
		}
		text = strings.ReplaceAll(text, value, "…")
	}
	return text
}
