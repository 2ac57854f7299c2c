package rpc_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"testing"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/wire"
)

// connect returns a connection, the browser's end of it, and the events it has handled.
func connect(t *testing.T) (conn *rpc.Conn, browser rpc.Transport, events *[]string) {
	fromBrowser, browserOut := io.Pipe()
	browserIn, toBrowser := io.Pipe()
	conn, events = rpc.New(rpc.Pipe(fromBrowser, toBrowser)), new([]string)
	go conn.Serve(func(event rpc.Event) { *events = append(*events, event.Method) })
	t.Cleanup(conn.Close)
	return conn, rpc.Pipe(browserIn, browserOut), events
}

func say(t *testing.T, browser rpc.Transport, messages ...string) {
	t.Helper()
	for _, message := range messages {
		if err := browser.Write([]byte(message)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCommandsLeaveInOrderAndEventsComeBeforeTheReply(t *testing.T) {
	conn, browser, events := connect(t)
	conn.Send("", "first", nil)
	second := conn.Send("tab", "second", map[string]int{"n": 2})
	for _, want := range []string{`{"id":1,"method":"first","params":{}}`, `{"id":2,"sessionId":"tab","method":"second","params":{"n":2}}`} {
		if got, err := browser.Read(); string(got) != want {
			t.Fatalf("the browser read %s, %v; want %s", got, err, want)
		}
	}
	say(t, browser, `{"method":"a"}`, `{"id":99,"result":{}}`, `{"method":"b"}`, `{"id":2,"result":{"N":4}}`)
	var result struct{ N int }
	if err := second.Wait(t.Context(), &result); err != nil || result.N != 4 || fmt.Sprint(*events) != "[a b]" {
		t.Errorf("got %v, %v after the events %v", result, err, *events)
	}
}

func TestARefusalInEitherProtocolIsAFailure(t *testing.T) {
	for _, reply := range []string{
		`{"id":1,"error":{"code":-32000,"message":"no such frame"}}`,
		`{"type":"error","id":1,"error":"no such frame","message":"gone"}`,
	} {
		conn, browser, _ := connect(t)
		call := conn.Send("", "look", nil)
		say(t, browser, reply)
		if err := call.Wait(t.Context(), nil); !rpc.Refused(err, "no such frame") || !wire.HasCode(err, wire.BrowserCommandFailed) {
			t.Errorf("%s gave %v", reply, err)
		}
	}
}

func TestNoCallerIsLeftWaiting(t *testing.T) {
	for name, end := range map[string]func(*testing.T, *rpc.Conn, rpc.Transport){
		"the browser hangs up": func(_ *testing.T, _ *rpc.Conn, browser rpc.Transport) { browser.Close() },
		"a message is broken":  func(t *testing.T, _ *rpc.Conn, browser rpc.Transport) { say(t, browser, `{"id":`) },
		"the session ends":     func(_ *testing.T, conn *rpc.Conn, _ rpc.Transport) { conn.Release("tab", driver.ErrClosed) },
	} {
		t.Run(name, func(t *testing.T) {
			conn, browser, _ := connect(t)
			call := conn.Send("tab", "look", nil) // which the browser never even reads
			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			if err := call.Wait(cancelled, nil); !errors.Is(err, context.Canceled) {
				t.Errorf("a cancelled wait gave %v", err)
			}
			end(t, conn, browser)
			if err := call.Wait(t.Context(), nil); !errors.Is(err, driver.ErrClosed) {
				t.Errorf("the call ended with %v", err)
			}
		})
	}
}
