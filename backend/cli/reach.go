package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/wire"
)

// app is what every command shares: the global flags, and the ways to the runtime.
type app struct {
	configFlag string
}

// paths returns the home and the absolute path of the config file.
func (a *app) paths() (home config.Home, configFile string, err error) {
	if home, err = config.FindHome(); err != nil || a.configFlag == "" {
		return home, home.ConfigFile(), err
	}
	if configFile, err = filepath.Abs(config.ExpandTilde(a.configFlag)); err == nil {
		_, err = os.Stat(configFile)
	}
	if err != nil {
		return "", "", fmt.Errorf("--config: %w", err)
	}
	return home, configFile, nil
}

// connect reaches the runtime, and starts one that outlives this command if none
// is up. serveFlags go to the one it starts.
func (a *app) connect(ctx context.Context, serveFlags ...string) (*client.Client, error) {
	home, configFile, err := a.paths()
	if err != nil {
		return nil, err
	}
	args := append([]string{"serve", "--until-idle"}, serveFlags...)
	if a.configFlag != "" {
		args = append(args, "--config", configFile)
	}
	return client.DialOrStart(ctx, home, args...)
}

// ask runs a brief op: in the runtime if one is up, else in this process.
func ask[In, Out any](cmd *cobra.Command, a *app, op wire.Op[In, Out], in In) (Out, error) {
	c, err := a.connect(cmd.Context())
	if err != nil {
		var none Out
		return none, err
	}
	return client.Do(cmd.Context(), c, op, in)
}
