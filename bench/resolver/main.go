// Resolver records labelled pages, fits the resolver's weights on them, and reports how they do.
//
//	resolver record [-only a,b]   writes one recording for each application or set of pages
//	resolver train                writes weights.txt from the recordings that are not kept aside
//	resolver report [-aside] [-v] measures the weights that ship
//
// Run it from the root of the project, as `make resolver` does.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

var (
	flags      = flag.NewFlagSet("resolver", flag.ExitOnError)
	corpusDir  = flags.String("corpus", "build/corpus", "the folder of the recordings")
	acceptance = flags.String("acceptance", "", "a folder with more applications in apps/ and forms in forms/")
	only       = flags.String("only", "", "the names of the sets to take, parted by commas")
	aside      = flags.Bool("aside", false, "report on the applications that are kept aside, and no others")
	verbose    = flags.Bool("v", false, "list every miss")
	explain    = flags.String("explain", "", "show the features for the purposes that hold this text")
)

func isWanted(name string) bool {
	return *only == "" || slices.Contains(strings.Split(*only, ","), name)
}

func main() {
	commands := map[string]func(context.Context) error{"record": record, "train": train, "report": report}
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: resolver record|train|report [flags]")
		os.Exit(2)
	}
	_ = flags.Parse(os.Args[2:]) // it exits on an error
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := commands[os.Args[1]](ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "resolver:", err)
		os.Exit(1)
	}
}
