package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mexcheck/mexcheck/certificate/report"
)

const (
	keyVariable = "MEXCHECK_KEY"
	maxKeyBytes = 1 << 20
)

type keyCommand struct {
	New    keyNewCommand    `cmd:"" help:"Make an Ed25519 key. An existing file is never replaced."`
	Public keyPublicCommand `cmd:"" help:"Print the public half of the signing key, as PEM."`
}

type keyNewCommand struct {
	File string `arg:"" help:"Where to write the key."`
}

func (c *keyNewCommand) Run(env *environment) error {
	key, err := createKey(c.File)
	if errors.Is(err, fs.ErrExist) {
		return usageError("%s already exists, and a key is never written over a file", c.File)
	} else if err != nil {
		return err
	}
	env.Note("wrote the key %s to %s; keep it secret, and publish `mexcheck key public --key %s`", key.Public().ID(), c.File, c.File)
	return nil
}

type keyPublicCommand struct{ keyFlag }

func (c *keyPublicCommand) Run(env *environment) error {
	key, err := c.signingKey(env)
	if err != nil {
		return err
	}
	text, err := key.Public().PEM()
	if err == nil {
		_, err = env.Stdout.Write(text)
	}
	return err
}

// keyFlag chooses the signing key.
type keyFlag struct {
	Key *string `placeholder:"FILE" help:"The signing key (default: the text in MEXCHECK_KEY, else a key in your configuration folder)."`
}

// keyPath is the key's file, or empty if there is none.
func (f keyFlag) keyPath() string {
	if f.Key != nil {
		return *f.Key
	}
	path, _ := defaultKeyPath()
	return path
}

func defaultKeyPath() (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, "mexcheck", "key.pem"), nil
}

func (f keyFlag) signingKey(env *environment) (report.PrivateKey, error) {
	if f.Key != nil {
		return readKey(*f.Key, report.ParsePrivateKey)
	}
	if text, isSet := os.LookupEnv(keyVariable); isSet {
		if strings.TrimSpace(text) == "" {
			return report.PrivateKey{}, usageError("%s is set but empty, as on a fork's pull request; a fresh key would sign "+
				"something that nobody can trust, so leave out --report, or give --key", keyVariable)
		}
		key, err := report.ParsePrivateKey([]byte(text))
		if err != nil {
			return key, usageError("%s, which holds a key's text and not its path: %w", keyVariable, err)
		}
		return key, nil
	}
	path, err := defaultKeyPath()
	if err != nil {
		return report.PrivateKey{}, usageError("there is no folder for a signing key (%w); give --key FILE", err)
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return report.PrivateKey{}, err
		}
		if key, err := createKey(path); err == nil {
			env.Note("made the signing key %s in %s; `mexcheck key public` prints its public half", key.Public().ID(), path)
		} else if !errors.Is(err, fs.ErrExist) { // else another shard has just made it
			return key, err
		}
	}
	return readKey(path, report.ParsePrivateKey)
}

// createKey links a finished file into place, so that the path never holds half
// a key and an existing file is never replaced.
func createKey(path string) (report.PrivateKey, error) {
	text, err := report.NewKey()
	if err != nil {
		return report.PrivateKey{}, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".mexcheck-key-") // mode 0600
	if err == nil {
		defer os.Remove(draft.Name())
		_, err = draft.Write(text)
		if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
			err = os.Link(draft.Name(), path)
		}
	}
	if err != nil {
		return report.PrivateKey{}, fmt.Errorf("cannot write the key %s: %w", path, err)
	}
	return report.ParsePrivateKey(text)
}

func readKey[Key any](path string, parse func([]byte) (Key, error)) (key Key, err error) {
	file, err := os.Open(path)
	if err != nil {
		return key, usageError("cannot read the key: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxKeyBytes))
	if err == nil {
		key, err = parse(text)
	}
	if err != nil {
		return key, usageError("%s: %w", path, err)
	}
	return key, nil
}
