package runtime

import (
	"time"

	"bobby/backend/runtime/session"
)

// tidyEvery is how often the stores on disk are held to their age limits.
const tidyEvery = time.Hour

// cleanUpRegularly ends idle sessions and drops what is past its time.
func (rt *Runtime) cleanUpRegularly() {
	sweep := time.NewTicker(rt.Limits.SweepEvery)
	defer sweep.Stop()
	var tidied time.Time
	for {
		if time.Since(tidied) >= tidyEvery {
			rt.LogError("tidy the home", rt.Tidy())
			tidied = time.Now()
		}
		select {
		case <-sweep.C:
			rt.EndSessions("it was idle", (*session.Session).Idle)
		case <-rt.Life.Done():
			return
		}
	}
}
