package services

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// Tidy holds the stores to their age limits.
func (rt *Services) Tidy() error {
	rt.Events.drop(func(e LoggedEvent) bool { return time.Since(e.At) > rt.Limits.EventAge })
	defer rt.Touch()
	return errors.Join(rt.submits.Tidy(), rt.history.Tidy(), rt.Artifacts.Prune(), rt.LogFile.RemoveBefore(time.Now().Add(-rt.Limits.FileAge)))
}

// ForgetSites takes sites, given by key, out of the history, events, artifacts, logs
// and journal, where only what prevents a second submit stays. Nil means every site.
func (rt *Services) ForgetSites(sites []string) error {
	defer rt.Touch()
	forgotten := func(site string) bool { return sites == nil || slices.Contains(sites, site) }
	anySite := func(match func(site string) bool) bool { return sites == nil || slices.ContainsFunc(sites, match) }
	mentions := func(text []byte) bool {
		return anySite(func(site string) bool {
			_, host, _ := strings.Cut(site, "://")
			return bytes.Contains(text, []byte(host))
		})
	}
	rt.Events.drop(func(e LoggedEvent) bool {
		return slices.ContainsFunc(e.Sites, forgotten) || (e.Error != nil && mentions([]byte(e.Error.Error()))) || mentions([]byte(e.Purpose))
	})
	return errors.Join(
		rt.submits.Forget(forgotten),
		rt.history.Forget(sites),
		rt.LogFile.removeLines(mentions),
		rt.Artifacts.remove(func(file fs.FileInfo) bool {
			return anySite(func(site string) bool { return strings.Contains(file.Name(), rt.Artifacts.siteMark(site)) })
		}),
	)
}
