package tsgen_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bobby/backend/wire"
	"bobby/backend/wire/tsgen"
)

type Shelf struct {
	Name    string             `json:"name" doc:"Unique."`
	Note    *string            `json:"note"`
	Kinds   []wire.ExtractKind `json:"kinds,omitempty"`
	Counts  map[string]int     `json:"counts"`
	Shelves []Shelf            `json:"shelves"`
	Nothing wire.None          `json:"nothing"`
}

func TestGoTypesBecomeTypeScript(t *testing.T) {
	want := `export type ExtractKind = "text" | "href" | "attribute";

export type None = Record<string, never>;

export interface Shelf {
  /** Unique. */
  name: string;
  note: string | null;
  kinds?: ExtractKind[];
  counts: Record<string, number>;
  shelves: Shelf[];
  nothing: None;
}
`
	if diff := cmp.Diff(want, tsgen.Types(reflect.TypeFor[Shelf]())); diff != "" {
		t.Error(diff)
	}
	if got := tsgen.TypeName(reflect.TypeFor[[]*Shelf]()); got != "Shelf[]" {
		t.Errorf("a list of shelves is %s", got)
	}
}
