package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/wire"
)

func init() { register(profileCommand) }

func profileCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "profile", Short: "Manage browser profiles that keep their sign-ins"}
	cmd.AddCommand(profileListCommand(a), profileDiscoverCommand(a), profilePairCommand(a),
		profileOpenCommand(a), profileAllowCommand(a), profileRemoveCommand(a))
	return cmd
}

func profileListCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the built-in and paired profiles", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		profiles, err := ask(cmd, a, wire.OpProfileList, wire.None{})
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, profiles)
		}
		var rows [][]string
		for _, p := range profiles {
			id, memory := p.ID, "no"
			if p.IsDefault {
				id += " (default)"
			}
			if p.Remembers {
				memory = "yes"
			}
			rows = append(rows, []string{id, string(p.Engine), memory, profileAgents(p), profilePlace(p)})
		}
		printTable(cmd, []string{"ID", "ENGINE", "MEMORY", "AGENTS", "BROWSER STATE"}, rows)
		for _, p := range profiles {
			noteProfileProblem(cmd, p)
		}
		return nil
	}
	return cmd
}

func profilePlace(p wire.Profile) string {
	if p.Running {
		return strings.TrimSpace("your everyday browser " + p.Dir)
	}
	if p.Grid {
		return "the Grid " + p.URL
	}
	return cmp.Or(p.Dir, p.URL, "disposable")
}

func profileAgents(p wire.Profile) string {
	if p.BuiltIn {
		return "any"
	}
	names := make([]string, len(p.Allow))
	for i, name := range p.Allow {
		names[i] = string(name)
	}
	return cmp.Or(strings.Join(names, ","), "none")
}

func noteProfileProblem(cmd *cobra.Command, p wire.Profile) {
	if p.Problem != "" {
		notef(cmd, "%s: %s\n", p.ID, p.Problem)
	}
}

func profileDiscoverCommand(a *app) *cobra.Command {
	return listing[wire.FoundProfile]{
		use: "discover", short: "List your own Firefox profiles that could be paired",
		none:   "No unpaired Firefox profile was found. `bobby profile pair ID --engine firefox` makes one.",
		header: []string{"NAME", "DIRECTORY"},
		fetch: func(cmd *cobra.Command) ([]wire.FoundProfile, error) {
			return ask(cmd, a, wire.OpProfileDiscover, wire.None{})
		},
		rowsOf: func(p wire.FoundProfile) [][]string {
			return [][]string{{p.Name, p.Dir}}
		},
	}.command()
}

func profilePairCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pair ID --engine chromium|firefox",
		Short: "Add a profile that keeps its sign-ins and has its own memory",
		Long: "Add a profile that keeps its sign-ins and has its own memory. With no --dir, --url, --grid or --running, bobby makes a new one.\n" +
			"Pairing an id again changes its --url, --grid or --allow.",
		Args: cobra.ExactArgs(1),
	}
	engine := cmd.Flags().String("engine", "", "the browser `ENGINE`: chromium or firefox")
	dir := cmd.Flags().String("dir", "", "use the existing profile at `PATH`")
	address := cmd.Flags().String("url", "", "attach to the running browser at `WS_URL`")
	allow := cmd.Flags().StringSlice("allow", nil, "let the agent `NAME` use it; repeat for more (default: local)")
	grid := cmd.Flags().String("grid", "", "take a new browser for each session from the Selenium Grid at `URL`")
	running := cmd.Flags().Bool("running", false, "work in the Chrome that you use every day, in tabs of bobby's own")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		request := wire.Pairing{ID: args[0], Engine: wire.Engine(*engine), URL: *address, Grid: *grid, Running: *running}
		if *running {
			request.Engine = cmp.Or(request.Engine, wire.Chromium)
		} else if *engine == "" {
			return errors.New("--engine is required: chromium or firefox")
		}
		for name, empty := range map[string]bool{"url": strings.TrimSpace(*address) == "", "grid": *grid == "", "dir": *dir == "", "allow": len(*allow) == 0} {
			if empty && cmd.Flags().Changed(name) {
				return fmt.Errorf("--%s is empty; give it a value, or leave the flag out", name)
			}
		}
		if len(*allow) > 0 {
			request.Allow = agentNames(*allow)
		}
		if *dir != "" {
			if request.Dir, err = filepath.Abs(config.ExpandTilde(*dir)); err != nil {
				return err
			}
		}
		before, err := ask(cmd, a, wire.OpProfileList, wire.None{})
		if err != nil {
			return err
		}
		paired, err := ask(cmd, a, wire.OpProfilePair, request)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(before, func(p wire.Profile) bool { return p.ID == paired.ID }); i >= 0 {
			notef(cmd, "%s was paired already, for %s.\n", paired.ID, profileAgents(before[i]))
		}
		printf(cmd, "Paired %s: %s at %s, for %s.\n", paired.ID, paired.Engine, profilePlace(paired), profileAgents(paired))
		if paired.OwnsDir {
			notef(cmd, "Sign in with `bobby profile open %s`.\n", paired.ID)
		}
		noteProfileProblem(cmd, paired)
		return nil
	}
	return cmd
}

func agentNames(names []string) []wire.AgentName {
	agents := make([]wire.AgentName, len(names))
	for i, name := range names {
		agents[i] = wire.AgentName(strings.TrimSpace(name))
	}
	return agents
}

func profileOpenCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "open ID",
		Short: "Show a profile's browser, so that you can sign in",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			runtime, err := a.connect(cmd.Context())
			if err != nil {
				return err
			}
			if _, err = client.Do(cmd.Context(), runtime, wire.OpProfileOpen, wire.ProfileRef{ID: args[0]}); err == nil {
				printf(cmd, "%s is open. Sign in, then quit that browser so that agents can use it.\n", args[0])
			}
			return err
		},
	}
}

func profileAllowCommand(a *app) *cobra.Command {
	var none bool
	cmd := &cobra.Command{
		Use:   "allow ID NAME...|--none",
		Short: "Let exactly these agents use a profile, and end the sessions of any other",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if none == (len(args) > 1) {
				return errors.New("name the agents that may use the profile, or pass --none")
			}
			access := wire.ProfileAccess{ProfileRef: wire.ProfileRef{ID: args[0]}, Allow: agentNames(args[1:])}
			changed, err := ask(cmd, a, wire.OpProfileAllow, access)
			if err == nil {
				printf(cmd, "Agents that may use %s: %s.\n", changed.ID, profileAgents(changed))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&none, "none", false, "let no agent use it")
	return cmd
}

func profileRemoveCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "remove ID",
		Short: "Unpair a profile and erase its memory",
		Long:  "Unpair a profile and erase its memory. Its directory, with its sign-ins, is deleted only if bobby made it.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			removed, err := ask(cmd, a, wire.OpProfileRemove, wire.ProfileRef{ID: args[0]})
			if err != nil {
				return err
			}
			printf(cmd, "Removed %s and erased its memory.\n", removed.ID)
			if removed.OwnsDir {
				printf(cmd, "Deleted %s.\n", removed.Dir)
			} else if removed.Dir != "" {
				printf(cmd, "Kept %s.\n", removed.Dir)
			}
			if removed.IsDefault {
				notef(cmd, "It was the default; the built-in browser is the default again.\n")
			}
			return nil
		},
	}
}
