package primitive

import (
	"cmp"
	"context"
	"regexp"

	"bobby/backend/intent/steps"
	"bobby/backend/redact"
	"bobby/backend/wire"
)

const defaultLogEntries = 50

func latest[T any](items []T, limit int) []T {
	return items[max(0, len(items)-cmp.Or(limit, defaultLogEntries)):]
}

// ConsoleLog returns the page's latest console messages.
func ConsoleLog(_ context.Context, c *steps.Command, in *wire.ConsoleLog) error {
	log := wire.Console{Entries: []wire.ConsoleEntry{}}
	for _, entry := range latest(c.Page.Console(), in.Limit) {
		entry.Text, _ = c.Excerpt(entry.Text, steps.MaxMessageChars)
		log.Entries = append(log.Entries, entry)
	}
	c.Add(log)
	return nil
}

// NetworkLog returns the page's latest requests, without the tokens in their addresses.
func NetworkLog(_ context.Context, c *steps.Command, in *wire.NetworkLog) error {
	log := wire.Network{Entries: []wire.NetworkEntry{}}
	for _, request := range latest(c.Page.Requests(0), in.Limit) {
		request.URL, _ = c.Excerpt(credential.ReplaceAllString(request.URL, "${1}"+redact.Mark), maxValueChars)
		log.Entries = append(log.Entries, request.NetworkEntry)
	}
	c.Add(log)
	return nil
}

// credential is a URL parameter that is named like a token. Passwords are scrubbed from every reply.
var credential = regexp.MustCompile(`(?i)([?&#;][^=&#]*(token|key|secret|auth|sig|session|sid|code|jwt|credential)[^=&#]*=)[^&#]*`)
