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

var soakCommands = flag.Int("soak-commands", 0, "how many commands the soak runs; 0 is one small round")

const (
	soakAgents = 8
	soakRounds = 10
	// A session is opened, places this many orders in five commands each, and is closed.
	ordersPerSession   = 5
	commandsPerSession = 2 + 5*ordersPerSession
)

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

	agents, rounds, sessions := make([]*agent, 2), 1, 1
	if *soakCommands > 0 {
		const perSessionOfAll = soakAgents * soakRounds * commandsPerSession
		agents, rounds, sessions = make([]*agent, soakAgents), soakRounds, (*soakCommands+perSessionOfAll-1)/perSessionOfAll
	}
	for i := range agents {
		agents[i] = h.stdio("--agent", fmt.Sprint("soak-", i))
	}
	var samples []usage
	for round := range rounds {
		var working sync.WaitGroup
		for i, a := range agents {
			working.Go(func() {
				for session := range sessions {
					soakSession(t, a, shop, fmt.Sprintf("%d-%d-%d", round, i, session))
				}
			})
		}
		working.Wait()
		samples = append(samples, restingUsage(t))
		t.Logf("after %5d commands: %+v", (round+1)*len(agents)*sessions*commandsPerSession, samples[round])
	}

	// The events and replays fill during the first half. After that only the
	// journal's keys and the shop's orders may grow, by a KiB for each order.
	settled, last := samples[rounds/2], samples[rounds-1]
	orders := (rounds - 1 - rounds/2) * len(agents) * sessions * ordersPerSession
	if last.heapMiB > settled.heapMiB+float64(orders)/1024+1 || last.goroutines > settled.goroutines+8 ||
		last.descriptors > settled.descriptors+8 || last.processes > settled.processes+2 {
		t.Errorf("usage grew from %+v to %+v", settled, last)
	}
}

// soakSession checks each outcome against what must happen, and each submit at the shop.
func soakSession(t *testing.T, a *agent, shop *shoptest.Shop, name string) {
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
	for n := range ordersPerSession {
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
