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
	task := []string{"initialize", "authenticate", "session/new", "session/prompt", "session/close"}
	if heard := good.heard(t); !slices.Equal(heard, slices.Concat(task, task)) {
		t.Errorf("the harness heard %v", heard)
	}
}

func TestAuthNoneAsksForNoLogin(t *testing.T) {
	good := harnessThatIs(t, "good", harness.AuthNone)
	if _, err := good.Propose(t.Context(), request); err != nil || slices.Contains(good.heard(t), "authenticate") {
		t.Errorf("%v; the harness heard %v", err, good.heard(t))
	}
}

func TestAHarnessThatMisbehavesIsDeclinedAndEnded(t *testing.T) {
	for _, tc := range []struct {
		manner, want string
		hears        []string
	}{
		{"fenced", "bare JSON", []string{"session/close"}},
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
