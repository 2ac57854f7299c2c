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
		request.URL, _ = c.excerpt(withoutCredentials(request.URL), maxValueChars)
		log.Entries = append(log.Entries, request.NetworkEntry)
	}
	c.add(log)
	return nil
}

var (
	userInfo        = regexp.MustCompile(`^(\w+://)[^/?#]*@`)
	secretParameter = regexp.MustCompile(`(?i)([?&#;][^=&#]*(token|key|secret|pass|pwd|auth|sig|session|sid|code|otp|jwt|credential)[^=&#]*=)[^&#]*`)
)

// withoutCredentials drops a URL's user and password, and the parameters that are named like secrets.
func withoutCredentials(url string) string {
	return secretParameter.ReplaceAllString(userInfo.ReplaceAllString(url, "$1"), "${1}"+redact.Mark)
}
