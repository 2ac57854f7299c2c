package e2e

import (
	"bytes"
	"os"
	"testing"
)

// One lookup of a method by a name that is no constant, as text/template makes, has the
// linker keep every exported method. That costs each running bobby about 4 MB.
func TestTheLinkerDropsUnusedMethods(t *testing.T) {
	program, err := os.ReadFile("../../build/bin/bobby")
	if err != nil {
		t.Fatalf("run `make cli` first: %v", err)
	}
	const bus = "github.com/godbus/dbus/v5.(*Conn)."
	if !bytes.Contains(program, []byte(bus+"Close")) {
		t.Fatal("the program does not name a method that it calls, so this test can see nothing")
	}
	if bytes.Contains(program, []byte(bus+"ExportAll")) {
		t.Error("the program keeps a method that nothing calls; look for <ReflectMethod> in `go build -ldflags=-dumpdep`")
	}
}
