package cli

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/demo"
	"bobby/backend/wire"
)

func init() { register(demoCommand) }

func demoCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch bobby fill and submit a form on a built-in sample site, twice, then as a routine",
		Args:  cobra.NoArgs,
	}
	paced := cmd.Flags().Bool("paced", false, "pause after each step, to follow it in the app")
	siteOnly := cmd.Flags().Bool("site", false, "only serve the sample site and print its URL, to try an agent or a script on it")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *siteOnly {
			return serveSampleSite(cmd)
		}
		c, err := a.connect(cmd.Context())
		if err != nil {
			return err
		}
		journey := demo.Demo{Paced: *paced}
		journey.Call = func(ctx context.Context, tool string, args json.RawMessage) (wire.Outcome, error) {
			reply, err := client.Do(ctx, c, wire.OpCallTool, wire.ToolRequest{Tool: tool, Args: args})
			return reply.Outcome, err
		}
		if !*asJSON {
			journey.OnStep = func(run wire.DemoRun) { printDemoStep(cmd, run) }
		}
		report, err := journey.Run(cmd.Context())
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, report)
		}
		printf(cmd, "\nThe site received exactly one correct booking on each visit.\n"+
			"See what memory kept:  bobby context show 127.0.0.1 --profile managed-chromium\n"+
			"See the routine:       bobby routine show demo-booking   (it runs while `bobby demo --site` does)\n"+
			"Connect your agent:    bobby install\n")
		return nil
	}
	return cmd
}

func serveSampleSite(cmd *cobra.Command) error {
	site, err := demo.StartSite()
	if err != nil {
		return err
	}
	printf(cmd, "%s\n", site.URL)
	notef(cmd, "Serving the sample site; press Ctrl-C to stop.\n")
	<-cmd.Context().Done()
	return site.Close()
}

func printDemoStep(cmd *cobra.Command, run wire.DemoRun) {
	if len(run.Steps) == 1 {
		printf(cmd, "\n%s\n", run.Title)
	}
	step := run.Steps[len(run.Steps)-1]
	printf(cmd, "  %-34s %-27s %5d ms\n      %s\n", step.Title, step.Tool, step.DurationMs, step.Detail)
}
