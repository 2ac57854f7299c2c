// Package verify judges what followed a click.
//
// Judge is a pure function of a Trace: it does no I/O and reads no clock. It says
// Completed only when the submit's own request, if there was one, was accepted and
// nothing speaks against it, and Failed only when nothing can have been stored.
// A Trace holds no body and no typed value.
package verify

// Millis is a length of time, or a moment counted from just before the click.
// A moment that has not come is 0.
type Millis int

// Trace is what was seen to follow a click.
type Trace struct {
	// Now is when the latest look began. What ended later counts as under way.
	Now Millis `toml:"-"`
	// Clicked is when the page had handled the click.
	Clicked Millis `toml:"clicked,omitempty"`
	// URL is the address of the document with the control, and Control is its name.
	URL     string `toml:"url,omitempty"`
	Control string `toml:"control,omitempty"`
	// HasValues means that the form held something by which its request could be known.
	HasValues bool `toml:"hasValues,omitempty"`
	// WasSignIn means that the click was on a sign-in page, and SendsPassword, that its form had a password.
	WasSignIn     bool `toml:"wasSignIn,omitempty"`
	SendsPassword bool `toml:"sendsPassword,omitempty"`

	Requests []Request `toml:"requests,omitempty,inline,multiline"`
	Messages []Message `toml:"messages,omitempty,inline,multiline"`
	// Looks are the states of the page, oldest first.
	Looks []Look `toml:"looks,omitempty,inline,multiline"`
}

// Request is a request with its redirects, or a message sent on a WebSocket.
// Those from before the click have a negative At.
type Request struct {
	At     Millis `toml:"at"`
	Method string `toml:"method,omitempty"`
	URL    string `toml:"url"`
	// Type is as in the network log, or Socket.
	Type string `toml:"type,omitempty"`
	// Main marks a request for a tab's document.
	Main bool `toml:"main,omitempty"`
	// Ignored means that it is a stream, or that the caller said to leave it out.
	Ignored bool `toml:"ignored,omitempty"`
	Sent

	// Status is the answer to the request itself. After a redirect, LedTo and LastStatus say how that ended.
	Status     int    `toml:"status,omitempty"`
	LedTo      string `toml:"ledTo,omitempty"`
	LastStatus int    `toml:"lastStatus,omitempty"`
	// Answered is when the last headers came, or the first message on a socket.
	Answered Millis `toml:"answered,omitempty"`
	Ended    Millis `toml:"ended,omitempty"`
	Body     Answer `toml:"body,omitempty"`
}

// Socket is the Type of a message sent on a WebSocket.
const Socket = "socket"

// Message is a line of text that the page showed after the click.
type Message struct {
	At   Millis `toml:"at"`
	Gone Millis `toml:"gone,omitempty"`
	Text string `toml:"text"`
	// Markup is the roles and classes of the line and of the small boxes around it.
	Markup string `toml:"markup,omitempty"`
	Red    bool   `toml:"red,omitempty"`
	InForm bool   `toml:"inForm,omitempty"`
	// Repeated means that the page said the same before the click.
	Repeated bool `toml:"repeated,omitempty"`
}

// Look is how the page stood.
type Look struct {
	At Millis `toml:"at"`
	// Holds means that the expected state holds, by something that followed the click.
	// InQuery means that an expected address was found only in the query.
	Holds   bool `toml:"holds,omitempty"`
	InQuery bool `toml:"inQuery,omitempty"`

	// URL is set once the address has changed.
	URL string `toml:"url,omitempty"`
	// Arrived is when another document came, with this HTTP status.
	Arrived Millis `toml:"arrived,omitempty"`
	Status  int    `toml:"status,omitempty"`
	Loading bool   `toml:"loading,omitempty"`
	// Unreachable means that the browser shows its own error page.
	Unreachable bool `toml:"unreachable,omitempty"`
	// Moved means that there was a navigation of any kind, a new tab or a download.
	Moved bool `toml:"moved,omitempty"`
	// Closed means that the page was a popup and has closed. The look is at its opener.
	Closed bool `toml:"closed,omitempty"`

	SignIn       bool `toml:"signIn,omitempty"`
	AsksPassword bool `toml:"asksPassword,omitempty"`

	Form  Form  `toml:"form,omitempty"`
	Marks Marks `toml:"marks,omitempty"`
	// Written is when the page last wrote anything. Changed is when the change that has stood longest was made.
	Written Millis `toml:"written,omitempty"`
	Changed Millis `toml:"changed,omitempty"`
}

// Form is what became of the form that was sent. It is empty if the form has gone.
type Form string

// The form is still shown, or is shown again.
const (
	Kept    Form = "kept"
	Emptied Form = "emptied"
)

// Marks says whether controls stand marked as invalid.
type Marks string

// The kinds of mark.
const (
	// OldMarks were there before the click.
	OldMarks Marks = "old"
	NewMarks Marks = "new"
	// BrowserMarks mean that the browser's own validation objected.
	BrowserMarks Marks = "browser"
)

// Expectation is what the caller expects of the click.
type Expectation struct {
	Kind    Kind   `toml:"kind"`
	Timeout Millis `toml:"timeout"`
	// Idle and MaxInFlight are for Quiet.
	Idle        Millis `toml:"idle,omitempty"`
	MaxInFlight int    `toml:"maxInFlight,omitempty"`
}

// Kind is how much an expected state says by holding.
type Kind string

// The kinds of expectation.
const (
	// Content is text or an element that was not there before.
	Content Kind = "content"
	// Address is an address that the page did not have before.
	Address Kind = "address"
	// State could follow a rejection too: something gone, a loaded document, or what held before.
	State Kind = "state"
	// Quiet is a quiet network, which Judge works out from the requests.
	Quiet Kind = "quiet"
)
