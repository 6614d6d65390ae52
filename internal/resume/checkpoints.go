package resume

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mexcheck/mexcheck/certificate/proof"
	"github.com/mexcheck/mexcheck/internal/outfile"
)

// Checkpoints keeps each long claim's unfinished work in a file of its own.
// It tells note of a file that is damaged.
func (f *Folder) Checkpoints(note func(format string, args ...any)) proof.Checkpoints {
	return checkpoints{filepath.Join(filepath.Dir(f.settled.file.Name()), "claims"), f.settled.identity, note}
}

type checkpoints struct {
	folder, identity string
	note             func(format string, args ...any)
}

func (c checkpoints) path(key string) string {
	name := sha256.Sum256([]byte(c.identity + key))
	return filepath.Join(c.folder, fmt.Sprintf("%x", name[:16]))
}

// seal is a checkpoint's first line. It covers the key, so one under another's name is damaged too.
func (c checkpoints) seal(key string, checkpoint []byte) []byte {
	return fmt.Appendf(nil, "%x\n", sha256.Sum256(fmt.Appendf(nil, "%s%q%x", c.identity, key, sha256.Sum256(checkpoint))))
}

func (c checkpoints) Load(key string) []byte {
	text, err := os.ReadFile(c.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, checkpoint, _ := bytes.Cut(text, []byte("\n")); err == nil && bytes.HasPrefix(text, c.seal(key, checkpoint)) {
		return checkpoint
	}
	c.note("%s is damaged, so its claim's work is done again", c.path(key))
	return nil
}

func (c checkpoints) Save(key string, checkpoint []byte) error {
	if err := os.MkdirAll(c.folder, 0o777); err != nil {
		return err
	}
	return outfile.Write(c.path(key), append(c.seal(key, checkpoint), checkpoint...))
}
