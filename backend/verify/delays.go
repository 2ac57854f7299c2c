package verify

// Delays are all the lengths of time that a verdict depends on.
type Delays struct {
	// Prompt is how soon after the click a request is taken for its doing.
	Prompt Millis
	// Lag is how much later than the page bobby may hear of an answer.
	Lag Millis
	// Reaction is how long a page is given to show an answer, or to finish showing it.
	Reaction Millis
	// Grace is how long a page is given to send a request, or the next one.
	Grace Millis
	// Standing outlasts the tick of a clock, and an app's pause between "Saving" and its request.
	Standing Millis
	// Retry is how long a silent page is given to repeat a request that was told to come again.
	Retry Millis
	// Patience is how old a request may grow before it is taken for a long poll.
	Patience Millis
	// Burst is the least time between two beats of a poll.
	Burst Millis
}

// DefaultDelays are those that bobby uses.
var DefaultDelays = Delays{Prompt: 50, Lag: 30, Reaction: 250, Grace: 400, Standing: 1200, Retry: 2000, Patience: 3000, Burst: 100}
