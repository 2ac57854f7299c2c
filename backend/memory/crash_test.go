package memory

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"bobby/backend/config"
	"bobby/backend/wire"
)

const victimEnv = "BOBBY_TEST_VICTIM"

func TestMain(m *testing.M) {
	if job, root, ok := strings.Cut(os.Getenv(victimEnv), " "); ok {
		fmt.Println(victim(job, root))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// victim works until it is killed, and prints a line for each write that was acknowledged.
func victim(job, root string) error {
	store, err := New(Options{Dir: root, Settings: func() config.Context { return config.Default().Context }}).Store("main")
	for err == nil {
		if err = store.Remember("fill", verified(shop, "textbox", labels(200)...), nil); err == nil {
			fmt.Println("remembered")
		}
		if job == "forget" && err == nil {
			if err = store.Remember("fill", verified(forum, "textbox", "Nickname"), nil); err == nil {
				_, err = store.Forget(wire.ContextForget{Site: forum})
			}
		}
	}
	return err
}

// kill runs a victim, and kills it at a moment of random's choosing after it is ready.
func kill(t *testing.T, job, root string, random *rand.Rand, ready func() bool) (acknowledged int) {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), victimEnv+"="+job+" "+root)
	output, err := child.StdoutPipe()
	if err != nil || child.Start() != nil {
		t.Fatal("the victim did not start")
	}
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if lines.Text() != "remembered" {
			t.Fatalf("the victim failed: %s", lines.Text())
		}
		if acknowledged++; acknowledged > 1 {
			continue
		}
		for deadline := time.Now().Add(time.Minute); !ready() && time.Now().Before(deadline); {
			time.Sleep(100 * time.Microsecond)
		}
		time.AfterFunc(time.Duration(random.IntN(40_000))*time.Microsecond, func() { _ = child.Process.Kill() })
	}
	_ = child.Wait()
	return acknowledged
}

func TestAKillLosesNothingThatWasAcknowledged(t *testing.T) {
	for _, job := range []string{"remember", "forget"} {
		t.Run(job, func(t *testing.T) {
			f := newFixture(t)
			f.settings.TTLDays = maxTTLDays // the victim's calendar is the real one
			random, stored, interrupted := rand.New(rand.NewPCG(1, 2)), 0, 0
			marked := func() bool { _, err := os.Stat(f.marker()); return err == nil }
			for range 10 {
				f.stop()
				acknowledged := stored + kill(t, job, f.root, random, func() bool { return job != "forget" || marked() })
				unfinished := marked()
				f.start()
				if unfinished {
					interrupted++
					if left := f.onDisk("forum.example", "Nickname"); left != nil {
						t.Fatalf("an accepted erasure left %q", left)
					}
				}
				controls := f.controls(shop)
				stored = controls[0].Intents[0].Successes
				if last := controls[len(controls)-1].Intents[0].Successes; stored < acknowledged || stored > acknowledged+1 || last != stored {
					t.Fatalf("%d writes were acknowledged, and the site has from %d to %d", acknowledged, stored, last)
				}
			}
			if job == "forget" && interrupted == 0 {
				t.Error("no kill landed inside an erasure")
			}
		})
	}
}
