package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"bobby/backend/api/mcpserver"
	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/wire"
)

func routineRunCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run NAME",
		Short: "Run a routine once, or once for each row of a CSV file",
		Long: "Run a routine once, or once for each row of a CSV file whose header names its inputs.\n" +
			"The same command again, also after a crash, repeats no row that was or may have been submitted, and runs the others.\n" +
			"The exit status is 0 only when every row has completed.",
		Example: "  bobby routine run file-issue --input title=Hello --input label=bug\n  bobby routine run file-issue --csv issues.csv --parallel 4",
		Args:    cobra.ExactArgs(1),
	}
	var run wire.BatchRun
	flags, asJSON := cmd.Flags(), jsonFlag(cmd)
	inputs := flags.StringArray("input", nil, "an input's value, as `NAME=VALUE`; with --csv, for every row")
	flags.StringVar(&run.File, "csv", "", "run once for each row of `FILE`")
	flags.StringVar(&run.Out, "out", "", "write the results to `FILE` (default: beside the input, as NAME.results.csv)")
	flags.IntVar(&run.Parallel, "parallel", 1, "run `N` rows at a time")
	flags.StringVar(&run.Label, "batch", "", "count as entered only the rows of the batch with this `LABEL`, to enter equal rows again on purpose")
	flags.StringVar(&run.Profile, "profile", "", "run in the profile `ID` (default: the one that it was saved in)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		run.ID = args[0]
		if run.Inputs, err = parseInputs(*inputs); err != nil {
			return err
		}
		if !flags.Changed("csv") && (flags.Changed("out") || flags.Changed("parallel") || flags.Changed("batch")) {
			return errors.New("--out, --parallel and --batch need --csv")
		}
		if run.Parallel < 1 || run.Parallel > 32 {
			return errors.New("--parallel must be 1 to 32")
		}
		c, err := a.connect(cmd.Context())
		if err != nil {
			return err
		}
		if flags.Changed("csv") {
			return runBatch(cmd, c, run, *asJSON)
		}
		outcome, err := client.Do(cmd.Context(), c, wire.OpRoutineOnce, run.RoutineOnce)
		if errors.Is(err, client.ErrLost) {
			outcome = wire.Refused(wire.Interrupted("routine_run"))
		} else if err != nil {
			return err
		}
		return printReply(cmd, wire.ToolReply{Outcome: outcome, Text: mcpserver.Render(outcome)}, *asJSON)
	}
	return cmd
}

func parseInputs(pairs []string) (wire.RoutineInputs, error) {
	inputs := wire.RoutineInputs{}
	for _, pair := range pairs {
		name, value, isPair := strings.Cut(pair, "=")
		if !isPair {
			return nil, errors.New("--input must be NAME=VALUE")
		}
		if _, twice := inputs[name]; twice {
			return nil, fmt.Errorf("--input gives %s twice", name)
		}
		inputs[name] = value
	}
	return inputs, nil
}

func runBatch(cmd *cobra.Command, c *client.Client, run wire.BatchRun, asJSON bool) (err error) {
	// The runtime has a working directory of its own.
	for _, path := range []*string{&run.File, &run.Out} {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(config.ExpandTilde(*path))
		}
	}
	if err != nil {
		return err
	}
	// Ctrl-C asks the batch to stop, and its report is still awaited.
	lasting, end := context.WithCancel(context.WithoutCancel(cmd.Context()))
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		watchBatch(lasting, cmd, c, run.RoutineRef)
	}()
	report, err := client.Do(lasting, c, wire.OpBatchRun, run)
	end()
	<-watched
	switch {
	case errors.Is(err, client.ErrLost):
		return errors.New("bobby stopped during the batch; run the same command again to go on, and no row is sent twice")
	case err != nil:
		return err
	case asJSON:
		err = printJSON(cmd, report)
	default:
		printBatch(cmd, report)
	}
	if err == nil && (report.Completed < report.Rows || report.Stopped != "") {
		return errSilent
	}
	return err
}

// watchBatch draws a bar on a terminal, and elsewhere writes a line now and then.
func watchBatch(ctx context.Context, cmd *cobra.Command, c *client.Client, ref wire.RoutineRef) {
	const barWidth, clearLine = 30, "\r\x1b[K"
	onTerminal, every := term.IsTerminal(int(os.Stderr.Fd())), 5*time.Second
	if onTerminal {
		every = 250 * time.Millisecond
		defer fmt.Fprint(cmd.ErrOrStderr(), clearLine)
	}
	for interrupted, ticks := cmd.Context().Done(), time.Tick(every); ; {
		select {
		case <-ctx.Done():
			return
		case <-interrupted:
			interrupted = nil
			notef(cmd, "\nStopping once the rows that are being submitted have ended.\n")
			_, _ = client.Do(ctx, c, wire.OpBatchStop, ref) // a runtime that is gone has stopped
		case <-ticks:
		}
		report, err := client.Do(ctx, c, wire.OpBatchProgress, ref)
		if err != nil || report.Rows == 0 {
			continue
		}
		filled := barWidth * report.Ended() / report.Rows
		bar := fmt.Sprintf("[%s%s] %d/%d  %s", strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), report.Ended(), report.Rows, countsInWords(report.RoutineCounts))
		if onTerminal {
			fmt.Fprint(cmd.ErrOrStderr(), clearLine+bar)
		} else {
			notef(cmd, "%s\n", bar)
		}
	}
}

func countsInWords(counts wire.RoutineCounts) string {
	words := fmt.Sprintf("%d completed", counts.Completed)
	if counts.Failed > 0 {
		words += fmt.Sprintf(", %d failed", counts.Failed)
	}
	if counts.Doubtful > 0 {
		words += fmt.Sprintf(", %d in doubt", counts.Doubtful)
	}
	return words
}

func printBatch(cmd *cobra.Command, report wire.BatchReport) {
	for _, healed := range report.Healed {
		printf(cmd, "Healed step %d: %s\n", healed.Step, healed.Change)
	}
	for _, problem := range report.Problems {
		printf(cmd, "Line %d: %s: %s\n", problem.Line, problem.Status, problem.Message)
	}
	printf(cmd, "%d rows: %s\n", report.Rows, countsInWords(report.RoutineCounts))
	if report.Earlier > 0 {
		printf(cmd, "%d of them are from an earlier run, and were not sent again. To enter equal rows on purpose, add --batch LABEL.\n", report.Earlier)
	}
	if report.Stopped != "" {
		printf(cmd, "%d were not run, because %s. The same command again goes on.\n", report.Rows-report.Ended(), report.Stopped)
	}
	printf(cmd, "Results: %s\n", report.Out)
}
