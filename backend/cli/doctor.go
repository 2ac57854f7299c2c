package cli

import (
	"github.com/spf13/cobra"

	"bobby/backend/doctor"
	"bobby/backend/wire"
)

func init() { register(doctorCommand) }

func doctorCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the installation, and say how to mend each problem",
		Long:  "Check the installation, and say how to mend each problem. Only a failure, not a warning, makes it exit 1.",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	fix := cmd.Flags().Bool("fix", false, "make the repairs that lose nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		home, configFile, err := a.paths()
		if err != nil {
			return err
		}
		request := wire.Doctor{Fix: *fix, StartBrowsers: true}
		diagnosis, err := ask(cmd, a, wire.OpDoctor, request)
		if err != nil {
			diagnosis = doctor.Examine(cmd.Context(), doctor.Subject{Home: home, ConfigFile: configFile, Fault: err}, request)
		}
		if !*asJSON {
			printDiagnosis(cmd, diagnosis)
		} else if err := printJSON(cmd, diagnosis); err != nil {
			return err
		}
		if diagnosis.Failed() {
			return errSilent
		}
		return nil
	}
	return cmd
}

func printDiagnosis(cmd *cobra.Command, diagnosis wire.Diagnosis) {
	var rows [][]string
	for _, check := range diagnosis.Checks {
		rows = append(rows, []string{string(check.Severity), check.ID, check.Message})
		if check.Repair != "" {
			rows = append(rows, []string{"", "", "repair: " + check.Repair})
		}
	}
	printTable(cmd, nil, rows)
}
