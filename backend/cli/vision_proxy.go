package cli

import (
	"github.com/spf13/cobra"

	"bobby/backend/config"
	"bobby/backend/vision/assist"
)

func init() { register(visionProxyCommand) }

func visionProxyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vision-proxy",
		Short: "Serve bobby's vision JSON in front of an OpenAI-compatible server",
		Long: "Serve bobby's vision JSON in front of an OpenAI-compatible server.\n" +
			"The runtime starts one by itself unless it runs with --no-vision. This one needs a\n" +
			"bearer in " + assist.DefaultTokenEnv + ", or in the variable that [vision] token_env names.\n" +
			"What the flags leave out comes from config.",
		Args: cobra.NoArgs,
	}
	var flags assist.ProxyFlags
	cmd.Flags().StringVar(&flags.Bind, "bind", "", "listen on this loopback `HOST:PORT`")
	cmd.Flags().StringVar(&flags.Path, "path", "", "serve this `PATH`")
	cmd.Flags().StringVar(&flags.Model, "model", "", "the `MODEL` to ask")
	cmd.Flags().StringVar(&flags.BaseURL, "openai-base-url", "", "the OpenAI-compatible server's `URL`")
	cmd.Flags().StringVar(&flags.APIKeyEnv, "api-key-env", "", "the `VARIABLE` that holds that server's key")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, configFile, err := a.paths()
		if err != nil {
			return err
		}
		settings, err := config.Load(configFile)
		if err != nil {
			return err
		}
		proxy, err := assist.StartProxy(cmd.Context(), settings.Vision, flags)
		if err != nil {
			return err
		}
		printf(cmd, "The vision proxy is listening at %s\n", proxy.URL)
		<-cmd.Context().Done()
		return proxy.Close()
	}
	return cmd
}
