package desktop

import (
	"context"
	"sync"

	"bobby/backend/wire"
)

// Pulse is the state that the tray and the window's frame show.
type Pulse struct {
	Revision  uint64        `json:"revision" doc:"Grows whenever anything that the window shows may have changed."`
	State     wire.State    `json:"state"`
	Summary   string        `json:"summary"`
	Switches  wire.Switches `json:"switches"`
	MCPURL    string        `json:"mcpUrl,omitempty"`
	NoURL     string        `json:"noUrl,omitempty" doc:"Why there is no URL."`
	Sessions  int           `json:"sessions"`
	Attention int           `json:"attention" doc:"How many things wait for the owner."`
	Failing   string        `json:"failing,omitempty" doc:"The title of doctor's first failed check."`
	Problem   *wire.Failure `json:"problem,omitempty" doc:"Why there is no runtime."`
	Quitting  bool          `json:"quitting,omitempty"`
}

var quitting = Pulse{State: wire.StatePaused, Summary: "Quitting…", Quitting: true}

// PulseQuery waits for a Pulse later than After. The first has revision 1.
type PulseQuery struct {
	After uint64 `json:"after,omitempty"`
}

var summaries = map[wire.State]string{
	wire.StateIdle:      "Ready for agents",
	wire.StateWorking:   "Working",
	wire.StatePaused:    "Paused",
	wire.StateAttention: "Needs attention",
}

func pulseOf(activity wire.Activity, status wire.RuntimeStatus) Pulse {
	return Pulse{
		State: activity.State, Summary: summaries[activity.State], Switches: activity.Switches,
		MCPURL: status.MCPURL, NoURL: status.NoURL,
		Sessions: len(activity.Sessions), Attention: len(activity.Attention),
	}
}

// pulse holds the latest Pulse. Its revisions are its own, so they outlast a change of runtime.
type pulse struct {
	mu      sync.Mutex
	latest  Pulse
	failing string
	changed chan struct{}
}

func newPulse() *pulse { return &pulse{changed: make(chan struct{})} }

func (p *pulse) publish(next Pulse) {
	p.mu.Lock()
	defer p.mu.Unlock()
	next.Revision = p.latest.Revision
	p.latest = next
	p.advance()
}

func (p *pulse) setFailing(title string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if title != p.failing {
		p.failing = title
		p.advance()
	}
}

func (p *pulse) advance() {
	p.latest.Revision++
	close(p.changed)
	p.changed = make(chan struct{})
}

// current never calls bobby ready while a check fails.
func (p *pulse) current() (Pulse, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.latest
	if now.Failing = p.failing; now.Failing != "" && now.State == wire.StateIdle {
		now.State, now.Summary = wire.StateAttention, "Problem: "+now.Failing
	}
	return now, p.changed
}

func (p *pulse) after(ctx context.Context, revision uint64) (Pulse, error) {
	for {
		latest, changed := p.current()
		if latest.Revision > revision {
			return latest, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return Pulse{}, ctx.Err()
		}
	}
}
