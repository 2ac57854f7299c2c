package runtime

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// tidyEvery is how often the stores on disk are held to their age limits.
const tidyEvery = time.Hour

// keepHouse ends idle sessions and drops what is past its time.
func (rt *Runtime) keepHouse() {
	sweep := time.NewTicker(rt.limits.sweepEvery)
	defer sweep.Stop()
	var tidied time.Time
	for {
		if time.Since(tidied) >= tidyEvery {
			rt.logError("tidy the home", rt.tidy())
			tidied = time.Now()
		}
		select {
		case <-sweep.C:
			rt.endSessions("it was idle", (*session).idle)
		case <-rt.life.Done():
			return
		}
	}
}

// tidy holds the stores to their age limits.
func (rt *services) tidy() error {
	rt.events.drop(func(e loggedEvent) bool { return time.Since(e.At) > rt.limits.eventAge })
	defer rt.Touch()
	return errors.Join(rt.submits.Tidy(), rt.history.Tidy(), rt.artifacts.prune(), rt.logFile.removeBefore(time.Now().Add(-rt.limits.fileAge)))
}

// forgetSites takes sites, given by key, out of the history, events, artifacts, logs
// and journal, where only what prevents a second submit stays. Nil means every site.
func (rt *services) forgetSites(sites []string) error {
	defer rt.Touch()
	forgotten := func(site string) bool { return sites == nil || slices.Contains(sites, site) }
	anySite := func(match func(site string) bool) bool { return sites == nil || slices.ContainsFunc(sites, match) }
	mentions := func(text []byte) bool {
		return anySite(func(site string) bool {
			_, host, _ := strings.Cut(site, "://")
			return bytes.Contains(text, []byte(host))
		})
	}
	rt.events.drop(func(e loggedEvent) bool {
		return slices.ContainsFunc(e.sites, forgotten) || (e.Error != nil && mentions([]byte(e.Error.Error()))) || mentions([]byte(e.Purpose))
	})
	return errors.Join(
		rt.submits.Forget(forgotten),
		rt.history.Forget(sites),
		rt.logFile.removeLines(mentions),
		rt.artifacts.remove(func(file fs.FileInfo) bool {
			return anySite(func(site string) bool { return strings.Contains(file.Name(), rt.artifacts.siteMark(site)) })
		}),
	)
}
