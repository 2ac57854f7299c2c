// Bobby gives local AI agents a browser they can trust.
package main

import (
	"os"

	"bobby/backend/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
