package intent

import (
	"cmp"
	"context"
	"regexp"

	"bobby/backend/redact"
	"bobby/backend/wire"
)

const defaultLogEntries = 50

func latest[T any](items []T, limit int) []T {
	return items[max(0, len(items)-cmp.Or(limit, defaultLogEntries)):]
}

func (c *command) consoleLog(_ context.Context, in *wire.ConsoleLog) error {
	log := wire.Console{Entries: []wire.ConsoleEntry{}}
	for _, entry := range latest(c.Page.Console(), in.Limit) {
		entry.Text, _ = c.excerpt(entry.Text, maxMessageChars)
		log.Entries = append(log.Entries, entry)
	}
	c.add(log)
	return nil
}

func (c *command) networkLog(_ context.Context, in *wire.NetworkLog) error {
	log := wire.Network{Entries: []wire.NetworkEntry{}}
	for _, request := range latest(c.Page.Requests(0), in.Limit) {
		request.URL, _ = c.excerpt(credential.ReplaceAllString(request.URL, "${1}"+redact.Mark), maxValueChars)
		log.Entries = append(log.Entries, request.NetworkEntry)
	}
	c.add(log)
	return nil
}

// credential is a URL parameter that is named like a token. Passwords are scrubbed from every reply.
var credential = regexp.MustCompile(`(?i)([?&#;][^=&#]*(token|key|secret|auth|sig|session|sid|code|jwt|credential)[^=&#]*=)[^&#]*`)
