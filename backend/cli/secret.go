package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"bobby/backend/secret"
	"bobby/backend/wire"
)

// maxSecretInput is past the longest value, so that a longer one is refused and not cut.
const maxSecretInput = 1 << 20

func init() { register(secretCommand) }

func secretCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "secret", Short: "Keep provider keys and site secrets in the OS keyring"}
	cmd.AddCommand(secretSetCommand(a), secretListCommand(a), secretRemoveCommand(a))
	return cmd
}

// oneName differs from cobra.ExactArgs in saying where a value belongs.
func oneName(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("give one NAME; the value comes from the prompt or standard input, never from an argument")
	}
	return nil
}

func secretSetCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set NAME",
		Short: "Store a value from the prompt or standard input",
		Long: "Store a value from the prompt or standard input.\n" +
			"With --origin, agents may have it typed on exactly that origin, without seeing it.\n" +
			"Without, it is a provider key, under the variable name that config.toml holds.",
		Args: oneName,
	}
	origin := cmd.Flags().String("origin", "", "the `ORIGIN` where it may be typed, such as https://shop.example.com")
	kind := cmd.Flags().String("kind", "", "its `KIND`: text (the default), totp (a set-up key or otpauth: address) or basic (user:password)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("origin") && *origin == "" {
			return errors.New("--origin is empty; give an origin, or leave the flag out for a provider key")
		}
		named, err := secret.Normalize(wire.Secret{Name: args[0], Origin: *origin, Kind: wire.SecretKind(*kind)})
		if err != nil {
			return err
		}
		value, err := readSecret(cmd, "Value of "+named.Name+": ")
		if err != nil {
			return err
		}
		before, err := ask(cmd, a, wire.OpSecretList, wire.None{})
		if err != nil {
			return err
		}
		if named, err = ask(cmd, a, wire.OpSecretSet, wire.SecretSet{Secret: named, Value: value}); err != nil {
			return err
		}
		printf(cmd, "Stored %s (%s).\n", named.Name, describeUse(named))
		if slices.ContainsFunc(before.Secrets, named.Is) {
			notef(cmd, "It replaces the earlier value.\n")
		}
		return nil
	}
	return cmd
}

// readSecret prompts without echo at a terminal, and otherwise reads standard
// input less one line ending.
func readSecret(cmd *cobra.Command, prompt string) (string, error) {
	var typed []byte
	var err error
	if file, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		typed, err = promptUnseen(cmd, int(file.Fd()), prompt)
	} else {
		typed, err = io.ReadAll(io.LimitReader(cmd.InOrStdin(), maxSecretInput))
	}
	value := strings.TrimSuffix(strings.TrimSuffix(string(typed), "\n"), "\r")
	if err == nil && value == "" {
		err = errors.New("the value is empty; type it at the prompt, or pipe it to standard input")
	}
	return value, err
}

// promptUnseen uses raw mode so that Ctrl-C ends the prompt and restores the echo.
func promptUnseen(cmd *cobra.Command, fd int, prompt string) ([]byte, error) {
	before, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	line, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{cmd.InOrStdin(), cmd.ErrOrStderr()}, "").ReadPassword(prompt)
	if errors.Is(err, io.EOF) {
		err = errors.New("cancelled")
	}
	return []byte(line), errors.Join(err, term.Restore(fd, before))
}

func describeUse(s wire.Secret) string {
	if s.Kind != "" {
		return s.Origin + ", " + string(s.Kind)
	}
	return cmp.Or(s.Origin, "provider key")
}

func secretListCommand(a *app) *cobra.Command {
	return listing[wire.Secret]{
		use: "list", short: "List the secrets, without their values",
		none:   "There are no secrets. Store one with `bobby secret set NAME`.",
		header: []string{"NAME", "FOR"},
		fetch: func(cmd *cobra.Command) ([]wire.Secret, error) {
			list, err := ask(cmd, a, wire.OpSecretList, wire.None{})
			return list.Secrets, err
		},
		rowsOf: func(s wire.Secret) [][]string {
			return [][]string{{s.Name, describeUse(s)}}
		},
	}.command()
}

func secretRemoveCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "remove NAME", Short: "Delete a secret from the keyring", Args: cobra.ExactArgs(1)}
	origin := cmd.Flags().String("origin", "", "which `ORIGIN`'s, if the name has several")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		removed, err := ask(cmd, a, wire.OpSecretRemove, wire.Secret{Name: args[0], Origin: *origin})
		if err == nil {
			printf(cmd, "Removed %s (%s).\n", removed.Name, describeUse(removed))
		}
		return err
	}
	return cmd
}
