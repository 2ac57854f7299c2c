package harness_test

import (
	"context"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bobby/backend/vision"
	"bobby/backend/vision/harness"
	"bobby/backend/vision/model"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

var request = vision.Request{
	Purpose: "save", IntentKind: "locate", Stuck: vision.ZeroCandidates,
	ScreenshotPNG: visiontest.Drawing(image.Pt(300, 200), map[color.RGBA]image.Rectangle{red: image.Rect(100, 60, 180, 90)}),
}

type child struct {
	model.Backend
	log string
}

func harnessThatIs(t *testing.T, manner, auth string) child {
	t.Helper()
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	return child{model.Backend{Chat: harness.Harness{Command: os.Args[0], Args: []string{agentFlag, manner, log}, Auth: auth}}, log}
}

// heard returns the methods that the harness was called with, and checks that its processes have ended.
func (c child) heard(t *testing.T) []string {
	t.Helper()
	text, _ := os.ReadFile(c.log)
	return slices.DeleteFunc(strings.Fields(string(text)), func(line string) bool {
		pid, err := strconv.Atoi(line)
		if err != nil {
			return false
		}
		if process, err := os.FindProcess(pid); err == nil && process.Signal(syscall.Signal(0)) == nil {
			t.Errorf("harness %d is still running", pid)
		}
		return true
	})
}

func TestEachTaskGetsASessionOfItsOwnWhichIsClosed(t *testing.T) {
	good := harnessThatIs(t, "good", harness.AuthAdvertised)
	got, err := good.Propose(t.Context(), request)
	if err != nil || *got.Action.X != 100 || *got.Action.Y != 60 {
		t.Fatalf("got %+v, %v", got, err)
	}
	value, err := good.Extract(t.Context(), vision.Extraction{Schema: []byte(`{}`), Content: "one"})
	if err != nil || string(value) != "[1]" {
		t.Fatalf("got %s, %v", value, err)
	}
	task := []string{"initialize", "session/new", "session/prompt", "session/close"}
	if heard := good.heard(t); !slices.Equal(heard, slices.Concat(task, task)) {
		t.Errorf("the harness heard %v", heard)
	}
}

func TestAuthNoneAsksForNoLogin(t *testing.T) {
	fresh := harnessThatIs(t, "new", harness.AuthNone)
	if _, err := fresh.Propose(t.Context(), request); err == nil || slices.Contains(fresh.heard(t), "authenticate") {
		t.Errorf("%v; the harness heard %v", err, fresh.heard(t))
	}
}

func TestOnlyAHarnessWithNoLoginIsAskedForOne(t *testing.T) {
	fresh := harnessThatIs(t, "new", harness.AuthAdvertised)
	_, err := fresh.Propose(t.Context(), request)
	want := []string{"initialize", "session/new", "authenticate", "session/new", "session/prompt", "session/close"}
	if heard := fresh.heard(t); err != nil || !slices.Equal(heard, want) {
		t.Errorf("%v; the harness heard %v", err, heard)
	}
}

func TestAFencedAnswerIsTaken(t *testing.T) {
	if got, err := harnessThatIs(t, "fenced", "").Propose(t.Context(), request); err != nil || *got.Action.X != 100 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCodexIsReachedThroughItsAdapter(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	install := func(name, script string) {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	codex := model.Backend{Chat: harness.Harness{Command: "codex", Args: []string{"acp"}}}
	install("codex", "exit 2")
	if _, err := codex.Propose(t.Context(), request); err == nil || !strings.Contains(err.Error(), "install codex-acp") {
		t.Errorf("without the adapter: %v", err)
	}
	install("codex-acp", "exec "+strings.Join([]string{os.Args[0], agentFlag, "good", filepath.Join(bin, "log")}, " "))
	if _, err := codex.Propose(t.Context(), request); err != nil {
		t.Errorf("with the adapter: %v", err)
	}
}

func TestAHarnessThatMisbehavesIsDeclinedAndEnded(t *testing.T) {
	for _, tc := range []struct {
		manner, want string
		hears        []string
	}{
		{"twice", "one JSON object", []string{"session/close"}},
		{"wrong-digest", "SHA-256", []string{"session/close"}},
		{"verbose", "over 256 KiB", []string{"session/close"}},
		{"refusing", "stopped early: refusal", []string{"session/close"}},
		{"asking", "asked for permission", []string{"session/cancel", "session/close"}},
		{"crashing", "ended early", nil},
		{"blind", "does not take pictures", nil},
		{"signed-out", "not signed in", nil},
	} {
		t.Run(tc.manner, func(t *testing.T) {
			bad := harnessThatIs(t, tc.manner, harness.AuthAdvertised)
			_, err := bad.Propose(t.Context(), request)
			if !wire.HasCode(err, wire.VisionAssistFailed) || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "sk-") {
				t.Errorf("got %v; want %q", err, tc.want)
			}
			heard := bad.heard(t)
			for _, method := range tc.hears {
				if !slices.Contains(heard, method) {
					t.Errorf("the harness heard %v, without %s", heard, method)
				}
			}
		})
	}
}

func TestAHarnessThatNeverAnswersIsEnded(t *testing.T) {
	for _, manner := range []string{"slow", "deaf"} {
		t.Run(manner, func(t *testing.T) {
			silent := harnessThatIs(t, manner, harness.AuthAdvertised)
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if _, err := silent.Propose(ctx, request); err == nil || !strings.Contains(err.Error(), "in time") {
				t.Errorf("got %v", err)
			}
			silent.heard(t)
		})
	}
}

func TestAMissingHarnessOrAnOversizedTaskStartsNothing(t *testing.T) {
	missing := harness.Harness{Command: filepath.Join(t.TempDir(), "none")}
	if _, err := missing.Ask(t.Context(), model.Prompt{Text: "a"}); err == nil || !strings.Contains(err.Error(), "not installed") {
		t.Errorf("got %v", err)
	}
	if _, err := missing.Ask(t.Context(), model.Prompt{PNG: make([]byte, vision.MaxRequestBytes)}); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}
