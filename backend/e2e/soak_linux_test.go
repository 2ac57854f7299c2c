package e2e

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"bobby/backend/daemon"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

var soakCommands = flag.Int("soak-commands", 0, "how many commands the soak runs; 0 is two small rounds")

// soakSize has the agents of a round, the sessions that each opens in it, and the orders that each session places.
type soakSize struct{ rounds, agents, sessions, orders int }

// commands counts a round's: five for an order, and two to open and close a session.
func (s soakSize) commands() int { return s.agents * s.sessions * (2 + 5*s.orders) }

func soakSizeFor(commands int) soakSize {
	if commands == 0 {
		return soakSize{rounds: 2, agents: 2, sessions: 3, orders: 1}
	}
	size := soakSize{rounds: 10, agents: 8, sessions: 1, orders: 5}
	size.sessions = 1 + (commands-1)/(size.rounds*size.commands())
	return size
}

// usage is what the runtime holds while no session is open.
type usage struct {
	heapMiB                            float64
	goroutines, descriptors, processes int
}

// TestSoak runs the runtime in this process, to read its heap and goroutines.
func TestSoak(t *testing.T) {
	h, shop := newHome(t), shoptest.Start(t)
	d, err := daemon.Start(t.Context(), daemon.Options{Home: h.dir})
	check(t, err)
	defer d.Close()

	size := soakSizeFor(*soakCommands)
	agents := make([]*agent, size.agents)
	for i := range agents {
		agents[i] = h.stdio("--agent", fmt.Sprint("soak-", i))
	}
	var samples []usage
	for round := range size.rounds {
		var working sync.WaitGroup
		for i, a := range agents {
			working.Go(func() {
				for session := range size.sessions {
					soakSession(t, a, shop, fmt.Sprintf("%d-%d-%d", round, i, session), size.orders)
				}
			})
		}
		working.Wait()
		samples = append(samples, restingUsage(t))
		t.Logf("after %5d commands: %+v", (round+1)*size.commands(), samples[round])
	}

	// The events and replays fill during the first half. After that only the
	// journal's keys and the shop's orders may grow, by a KiB for each order.
	from := min(size.rounds/2, size.rounds-2)
	settled, last := samples[from], samples[size.rounds-1]
	sessions := (size.rounds - 1 - from) * size.agents * size.sessions
	slack := min(8, sessions-2) // so that one left behind by each session fails
	if last.heapMiB > settled.heapMiB+float64(sessions*size.orders)/1024+1 || last.goroutines > settled.goroutines+slack ||
		last.descriptors > settled.descriptors+slack || last.processes > settled.processes+2 {
		t.Errorf("usage grew from %+v to %+v", settled, last)
	}
}

// soakSession checks each outcome against what must happen, and each submit at the shop.
func soakSession(t *testing.T, a *agent, shop *shoptest.Shop, name string, orders int) {
	var handle string
	expect := func(code wire.Code, tool string, args obj) result {
		args["workflowHandle"] = handle
		r, err := a.try(t.Context(), tool, args)
		if err != nil || r.code() != code {
			t.Errorf("%s: %s: want code %q, got %s (%v)", name, tool, code, r.text, err)
		}
		return r
	}
	handle = expect("", "workflow_start", obj{}).WorkflowHandle
	for n := range orders {
		order := shop.Order(fmt.Sprint(name, "-", n))
		submit := shoptest.Submit(int(patience.Milliseconds()))
		submit["idempotencyKey"] = order.URL
		expect("", "navigate", obj{"url": order.URL})
		expect("", "intent_fill", obj{"purpose": "Name", "value": obj{"kind": "setText", "value": "Customer " + name}})
		expect(wire.TargetNotFound, "intent_locate", obj{"purpose": "passport number", "timeoutMs": 0})
		expect("", "intent_submit_and_verify", submit)
		if replay := expect("", "intent_submit_and_verify", submit); !replay.Replayed || order.Posts() != 1 {
			t.Errorf("%s: the shop got %d orders", order.URL, order.Posts())
		}
	}
	expect("", "session_close", obj{})
}

// restingUsage measures once closed pages have let go of their processes.
func restingUsage(t *testing.T) usage {
	measure := func() usage {
		descriptors, err := os.ReadDir("/proc/self/fd")
		check(t, err)
		return usage{goroutines: runtime.NumGoroutine(), descriptors: len(descriptors), processes: len(descendantsOf(t, os.Getpid()))}
	}
	now, steadySince := measure(), time.Now()
	eventually(t, "usage to settle", func() bool {
		if next := measure(); next != now {
			now, steadySince = next, time.Now()
		}
		return time.Since(steadySince) > time.Second
	})
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	now.heapMiB = float64(memory.HeapAlloc>>10) / 1024
	return now
}
