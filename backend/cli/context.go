package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"bobby/backend/config"
	"bobby/backend/wire"
)

func init() { register(contextCommand) }

// graph is what the context commands share.
type graph struct {
	*app
	profile string
}

func contextCommand(a *app) *cobra.Command {
	g := &graph{app: a}
	cmd := &cobra.Command{Use: "context", Short: "See and erase what bobby remembers of sites"}
	cmd.PersistentFlags().StringVar(&g.profile, "profile", "", "the profile's `ID` (default: the default profile)")
	cmd.AddCommand(g.listCommand(), g.showCommand(), g.forgetCommand())
	return cmd
}

// limits are those of the file that --config names, which a running runtime may not have.
func (g *graph) limits() (*wire.SiteLimits, error) {
	_, file, err := g.paths()
	if err != nil || g.configFlag == "" {
		return nil, err
	}
	settings, err := config.Load(file)
	limits := settings.Context.Limits
	return &wire.SiteLimits{MaxFileBytes: limits.MaxFileBytes, MaxSiteRecords: limits.MaxSiteRecords}, err
}

func (g *graph) listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the remembered sites", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		limits, err := g.limits()
		if err != nil {
			return err
		}
		list, err := ask(cmd, g.app, wire.OpContextList, wire.ContextList{Profile: g.profile, Limits: limits})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, list)
		}
		printSites(cmd, list)
		return nil
	}
	return cmd
}

func printSites(cmd *cobra.Command, list wire.SiteList) {
	var rows [][]string
	for _, site := range list.Sites {
		if site.Problem != "" {
			list.Problems = append(list.Problems, site.Site+" is kept but skipped: "+site.Problem)
			continue
		}
		rows = append(rows, []string{
			site.Site, strconv.Itoa(site.Pages), strconv.Itoa(site.Records), humanize.IBytes(uint64(site.Bytes)), cmp.Or(site.LastVerifiedDay, "never"),
		})
	}
	if len(rows) > 0 {
		printTable(cmd, []string{"SITE", "PAGES", "RECORDS", "SIZE", "LAST VERIFIED"}, rows)
	} else if len(list.Sites) == 0 {
		notef(cmd, "Profile %s remembers no sites.\n", list.Profile)
	}
	for _, problem := range list.Problems {
		notef(cmd, "warning: %s\n", problem)
	}
}

func (g *graph) showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show SITE", Short: "Show all that is stored of a site", Args: cobra.ExactArgs(1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		limits, err := g.limits()
		if err != nil {
			return err
		}
		site, err := ask(cmd, g.app, wire.OpContextShow, wire.ContextShow{Profile: g.profile, Site: args[0], Limits: limits})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, site)
		}
		printSite(cmd, site)
		return nil
	}
	return cmd
}

func printSite(cmd *cobra.Command, site wire.RememberedSite) {
	printf(cmd, "%s\n", site.Site)
	if site.Challenge != "" {
		printf(cmd, "last challenge: %s\n", site.Challenge)
	}
	var rows [][]string
	for _, page := range site.Pages {
		for _, form := range page.Forms {
			for _, control := range form.Controls {
				for _, r := range control.Intents {
					rows = append(rows, []string{
						page.Pattern, cmp.Or(form.Key, "-"), describeControl(control), r.Intent,
						strconv.Itoa(r.Successes), strconv.Itoa(r.Failures), cmp.Or(r.LastVerifiedDay, "never"), r.Source,
					})
				}
			}
		}
	}
	printTable(cmd, []string{"PAGE", "FORM", "CONTROL", "INTENT", "SUCCESSES", "FAILURES", "LAST VERIFIED", "SOURCE"}, rows)
}

func describeControl(control wire.RememberedControl) string {
	text := control.Role
	if control.Target != nil {
		text = control.Target.String()
	}
	if control.Name == "" && control.Kind != "" {
		text += fmt.Sprintf(" (%s)", control.Kind)
	}
	return text
}

func (g *graph) forgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forget SITE",
		Short: "Erase a site at once, and verify that no byte of it is left",
		Long: "Erase a site at once, and verify that no byte of it is left.\n" +
			"SITE is a site key, a pasted URL, or a bare domain, which means both http and https.",
		Args: cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, "erase every site of the profile")
	page := cmd.Flags().String("page", "", "erase only this page `PATTERN`, as show prints it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("page") && *page == "" {
			return errors.New("--page is empty; give a pattern, or leave the flag out to erase the whole site")
		}
		request := wire.ContextForget{Profile: g.profile, Site: strings.Join(args, ""), Pattern: *page, Everything: *all}
		if *all == (request.Site != "") {
			return errors.New("give either one SITE or --all")
		}
		forgotten, err := ask(cmd, g.app, wire.OpContextForget, request)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, forgotten)
		}
		printForgotten(cmd, forgotten)
		return nil
	}
	return cmd
}

func printForgotten(cmd *cobra.Command, forgotten wire.Forgotten) {
	if len(forgotten.Sites) == 0 {
		printf(cmd, "Profile %s remembered none of that; verified that nothing of it is on disk.\n", forgotten.Profile)
	} else {
		printf(cmd, "Erased %s from profile %s (records: %d); verified that no byte is left.\n",
			strings.Join(forgotten.Sites, ", "), forgotten.Profile, forgotten.Records)
	}
	if len(forgotten.Routines) > 0 {
		printf(cmd, "Erased its routines too: %s.\n", strings.Join(forgotten.Routines, ", "))
	}
	if forgotten.SetAside > 0 {
		notef(cmd, "The damaged copies of the store were deleted too.\n")
	}
}
