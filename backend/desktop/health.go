package desktop

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"bobby/backend/client"
	"bobby/backend/wire"
)

// recheckPause is how often a failed check is looked at again, so that the tray sees a repair.
const recheckPause = 30 * time.Second

// examine runs doctor once there is a runtime, and again only while a check fails.
func (b *Backend) examine(ctx context.Context) {
	examined := false
	for revision := uint64(0); ; {
		now, err := b.pulse.after(ctx, revision)
		if err != nil || ctx.Err() != nil {
			return
		}
		if now.Problem != nil || examined && now.Failing == "" {
			revision = now.Revision
			continue
		}
		_, err = client.Do(ctx, b, wire.OpDoctor, wire.Doctor{})
		examined = err == nil
		pause(ctx, recheckPause)
	}
}

// noteDiagnosis keeps the tray on the same root cause as the last doctor's report, whoever asked for it.
func (b *Backend) noteDiagnosis(report json.RawMessage) {
	var diagnosis wire.Diagnosis
	if json.Unmarshal(report, &diagnosis) != nil {
		return
	}
	var title string
	if i := slices.IndexFunc(diagnosis.Checks, func(c wire.Check) bool { return c.Severity == wire.SeverityFail }); i >= 0 {
		title = diagnosis.Checks[i].Title
	}
	b.pulse.setFailing(title)
}
