package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheSDKTypesMatchTheRuntime(t *testing.T) {
	committed, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(committed), source()); diff != "" {
		t.Errorf("%s has drifted; run `make generate`:\n%s", output, diff)
	}
}
