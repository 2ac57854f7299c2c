// Command sdkgen writes the SDK's types and limits from the HTTP API's schemas.
package main

//go:generate go run .

import (
	"fmt"
	"log"
	"os"

	"bobby/backend/api/httpapi"
	"bobby/backend/wire"
	"bobby/backend/wire/tsgen"
)

const output = "../../sdk/src/wire.ts"

const header = `// Generated from the runtime's schemas by ` + "`make generate`" + `. DO NOT EDIT.

/** The schemaVersion of an envelope. */
export const ENVELOPE_VERSION = %d;

/** The most bytes of UTF-8 that a purpose may hold. */
export const MAX_INTENT_PURPOSE_BYTES = %d;

/** The most fields that a form or an extraction may hold. */
export const MAX_FORM_FIELDS = %d;

`

func source() string {
	schemas := httpapi.Schemas()
	maxFields := *schemas["CompleteForm"].Properties["fields"].MaxItems
	return fmt.Sprintf(header, wire.EnvelopeVersion, wire.MaxPurposeBytes, maxFields) + tsgen.Declarations(schemas)
}

func main() {
	if err := os.WriteFile(output, []byte(source()), 0o644); err != nil {
		log.Fatal(err)
	}
}
