package cli

import (
	"bufio"
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bobby/backend/config"
	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

func visionConnectCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connect",
		Short: "Choose a provider, an endpoint or an ACP harness",
		Long:  "Choose a provider, an endpoint or an ACP harness, and save it in config.\nOnly the names of keys are saved; store a key with `bobby secret set NAME`.",
		Example: "  bobby vision connect\n  bobby vision connect --yes --provider openai\n" +
			"  bobby vision connect --yes --backend acp --provider codex --command codex-acp --auth advertised",
		Args: cobra.NoArgs,
	}
	var c wire.VisionConnection
	flags := cmd.Flags()
	yes := flags.BoolP("yes", "y", false, "ask nothing")
	flags.StringVar(&c.Backend, "backend", "", "`direct` (the default) or acp")
	flags.StringVar(&c.Provider, "provider", "", "openai, ollama, lmstudio or custom; for acp, a `NAME` for the profile")
	flags.StringVar(&c.BaseURL, "base-url", "", "the OpenAI-compatible server's `URL`")
	flags.StringVar(&c.Model, "model", "", "the `MODEL` to ask")
	flags.StringVar(&c.APIKeyEnv, "api-key-env", "", "the `VARIABLE` that holds the provider's key")
	flags.StringVar(&c.EndpointURL, "endpoint-url", "", "the `URL` at which bobby's proxy listens or, with no provider, of your own endpoint")
	flags.StringVar(&c.TokenEnv, "token-env", "", "the `VARIABLE` that holds the endpoint's bearer")
	flags.StringVar(&c.Command, "command", "", "the ACP harness's `PROGRAM`")
	flags.StringArrayVar(&c.Args, "arg", nil, "one `ARGUMENT` of the harness; repeat it for more")
	flags.StringVar(&c.Auth, "auth", "", "the harness's login `METHOD`: advertised (the default), none, or a method's id")
	prefill := flags.Bool("prefill", false, "take one picture per stuck form, not one per field")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("prefill") {
			c.Prefill = prefill
		}
		if !*yes {
			if err := interviewForVision(cmd, &c); err != nil {
				return err
			}
		}
		return connectVision(cmd, a, c)
	}
	return cmd
}

func connectVision(cmd *cobra.Command, a *app, c wire.VisionConnection) (err error) {
	// The runtime has another working directory.
	if c.Command != "" && filepath.Base(c.Command) != c.Command {
		if c.Command, err = filepath.Abs(config.ExpandTilde(c.Command)); err != nil {
			return err
		}
	}
	status, err := ask(cmd, a, wire.OpVisionConnect, c)
	if err != nil {
		return err
	}
	printTable(cmd, nil, visionSettingRows(status))
	notef(cmd, "\nSaved. Next:\n")
	if key := status.Connection.KeyName(); key != "" && !status.KeyPresent {
		notef(cmd, "  bobby secret set %s   (or export it)\n", key)
	}
	if !status.Enabled {
		notef(cmd, "  switch Vision on in the tray or the window\n")
	}
	notef(cmd, "  bobby vision test\n")
	return nil
}

// visionInterview asks for what the flags left out. After its input ends, it asks nothing more.
type visionInterview struct {
	cmd   *cobra.Command
	lines *bufio.Scanner
	ended bool
}

func (v *visionInterview) ask(answer *string, question, preset string) {
	if *answer != "" || v.ended {
		return
	}
	notef(v.cmd, "%s%s: ", question, either(preset == "", "", " ["+preset+"]"))
	v.ended = !v.lines.Scan()
	*answer = cmp.Or(strings.TrimSpace(v.lines.Text()), preset)
}

func interviewForVision(cmd *cobra.Command, c *wire.VisionConnection) error {
	v := &visionInterview{cmd: cmd, lines: bufio.NewScanner(cmd.InOrStdin())}
	if c.Backend != config.BackendACP && c.EndpointURL == "" {
		v.ask(&c.Provider, "Provider (openai, ollama, lmstudio, custom or acp)", "openai")
	}
	if c.Backend == "" && c.Provider == config.BackendACP {
		c.Backend, c.Provider = config.BackendACP, ""
	}
	if c.Backend == config.BackendACP {
		v.askHarness(c)
	} else {
		v.askProvider(c)
	}
	if v.ended {
		notef(cmd, "\n")
		return errors.New("the input ended, so nothing was changed; pass --yes with flags to connect without questions")
	}
	return nil
}

func (v *visionInterview) askHarness(c *wire.VisionConnection) {
	if c.Command == "" {
		var arguments string
		v.ask(&c.Command, "The harness's program", "")
		v.ask(&arguments, "Its arguments, separated by spaces", "")
		c.Args = append(c.Args, strings.Fields(arguments)...)
	}
	v.ask(&c.Provider, "A name for this profile", filepath.Base(c.Command))
}

func (v *visionInterview) askProvider(c *wire.VisionConnection) {
	for _, preset := range assist.Presets() {
		if preset.Name == c.Provider {
			v.ask(&c.BaseURL, "Base URL", preset.BaseURL)
			v.ask(&c.Model, "Model", preset.Model)
			v.ask(&c.APIKeyEnv, "The name of the variable that holds its key, if it needs one", either(c.BaseURL == preset.BaseURL, preset.APIKeyEnv, ""))
		}
	}
}
