package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/config"
	"bobby/backend/daemon"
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

func (a *app) daemonOptions() (daemon.Options, error) {
	home, configFile, err := a.paths()
	return daemon.Options{Home: home, ConfigFile: configFile}, err
}

// ask runs a brief op: in the runtime if one is up, else in this process.
func ask[In, Out any](cmd *cobra.Command, a *app, op wire.Op[In, Out], in In) (out Out, err error) {
	options, err := a.daemonOptions()
	if err != nil {
		return out, err
	}
	if a.configFlag != "" { // a fault in it is reported even when a runtime has its own
		if _, err := config.Load(options.ConfigFile); err != nil {
			return out, err
		}
	}
	for {
		if out, err = client.Do(cmd.Context(), client.New(options.Home), op, in); !errors.Is(err, client.ErrNotRunning) {
			return out, err
		}
		err = daemon.Briefly(cmd.Context(), options, func(ops wire.Handlers) (err error) {
			out, err = client.Do(cmd.Context(), ops, op, in)
			return err
		})
		if !errors.Is(err, daemon.ErrRunning) {
			return out, err
		}
	}
}
