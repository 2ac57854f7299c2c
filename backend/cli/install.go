package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bobby/backend/hosts"
	"bobby/backend/wire"
)

func init() { register(installCommand) }

// installCommand works in this process: a running runtime may have another
// environment, and so other ideas of where the hosts' files are.
func installCommand(a *app) *cobra.Command {
	var in wire.Install
	cmd := &cobra.Command{
		Use:   "install [--host HOST]",
		Short: "Add bobby to an agent host's config",
		Long: "Add bobby to an agent host's config, keeping its other entries and comments and making a backup.\n" +
			"With no --host, list the hosts and where their config files are.",
		Args: cobra.NoArgs,
	}
	cmd.Flags().StringVar(&in.Host, "host", "", "the `HOST`: "+strings.Join(hosts.IDs(), ", "))
	cmd.Flags().StringVar((*string)(&in.Agent), "agent", "", "have the host act as the principal `NAME` instead of local")
	cmd.Flags().BoolVar(&in.DryRun, "dry-run", false, "show the change without making it")
	cmd.Flags().BoolVar(&in.Remove, "remove", false, "take bobby out again")
	skill := cmd.Flags().Bool("print-skill", false, "print the skill file that teaches an agent to use bobby")
	cmd.MarkFlagsMutuallyExclusive("print-skill", "host")
	asJSON := jsonFlag(cmd)
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions(hosts.IDs(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		home, configFile, err := a.paths()
		if err != nil {
			return err
		}
		installer, err := hosts.New(home, configFile)
		switch {
		case err != nil:
			return err
		case *skill:
			printf(cmd, "%s", hosts.Skill)
			return nil
		case in == wire.Install{}:
			return listHosts(cmd, installer, *asJSON)
		case in.Host == "":
			return errors.New("--host is required; choose one of " + strings.Join(hosts.IDs(), ", "))
		case in.Agent != "" && in.Agent.Validate() != nil:
			return errors.New("--agent " + strings.TrimSpace(wire.FailureOf(in.Agent.Validate()).Message))
		default:
			return installHost(cmd, installer, in, *asJSON)
		}
	}
	return cmd
}

func listHosts(cmd *cobra.Command, installer *hosts.Installer, asJSON bool) error {
	list, err := installer.List()
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, list)
	}
	var rows [][]string
	for _, host := range list.Hosts {
		state := "not found"
		switch {
		case host.Problem != "":
			state = "cannot be edited: " + host.Problem
		case host.Installed:
			state = "connected"
		case host.Detected:
			state = "found"
		}
		rows = append(rows, []string{host.ID, state, host.Path})
	}
	printTable(cmd, []string{"HOST", "STATE", "CONFIG FILE"}, rows)
	notef(cmd, "\nConnect one with `bobby install --host HOST`. Most other hosts take this:\n\n%s", list.Snippet)
	return nil
}

func installHost(cmd *cobra.Command, installer *hosts.Installer, in wire.Install, asJSON bool) error {
	change, err := installer.Install(in)
	switch {
	case err != nil:
		return err
	case asJSON:
		err = printJSON(cmd, change)
	case change.Problem == "":
		printf(cmd, "%s", describeHostChange(in, change))
	case in.Remove:
		notef(cmd, "bobby: %s was left alone because %s. Take the bobby entry out by hand.\n", change.Path, change.Problem)
	default:
		notef(cmd, "bobby: %s was left alone because %s. Mend it and run this again, or paste this in:\n", change.Path, change.Problem)
		printf(cmd, "%s", change.Snippet)
	}
	if err == nil && change.Problem != "" {
		return errSilent
	}
	return err
}

func describeHostChange(in wire.Install, change wire.HostChange) string {
	var text string
	switch {
	case !change.Changed && in.Remove:
		return fmt.Sprintf("%s has no bobby entry in %s; nothing changed.\n", change.Title, change.Path)
	case !change.Changed:
		return fmt.Sprintf("%s already has bobby in %s; nothing changed.\n", change.Title, change.Path)
	case in.DryRun && in.Remove:
		text = fmt.Sprintf("Would remove bobby from %s\n", change.Path)
	case in.DryRun:
		text = fmt.Sprintf("Would merge this into %s:\n%s", change.Path, change.Snippet)
	case in.Remove:
		text = fmt.Sprintf("Removed bobby from %s\n", change.Path)
	default:
		text = fmt.Sprintf("Added bobby to %s\n", change.Path)
	}
	if change.Backup != "" {
		text += fmt.Sprintf("Backup: %s\n", change.Backup)
	}
	if change.Skill != "" {
		text += fmt.Sprintf("Skill:  %s\n", change.Skill)
	}
	if !in.DryRun {
		text += fmt.Sprintf("Restart %s to pick up the change.\n", change.Title)
	}
	return text
}
