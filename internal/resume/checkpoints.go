package resume

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mexcheck/mexcheck/internal/outfile"
)

// checkpointPath is the file that keeps one long claim's unfinished work.
func (f *Folder) checkpointPath(key string) string {
	name := sha256.Sum256([]byte(f.settled.identity + key))
	return filepath.Join(f.path, "claims", fmt.Sprintf("%x", name[:16]))
}

// seal is a checkpoint's first line. It covers the key, so one under another's name is damaged too.
func (f *Folder) seal(key string, checkpoint []byte) []byte {
	return fmt.Appendf(nil, "%x\n", sha256.Sum256(fmt.Appendf(nil, "%s%q%x", f.settled.identity, key, sha256.Sum256(checkpoint))))
}

// Load implements [proof.Checkpoints].
func (f *Folder) Load(key string) []byte {
	text, err := os.ReadFile(f.checkpointPath(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, checkpoint, _ := bytes.Cut(text, []byte("\n")); err == nil && bytes.HasPrefix(text, f.seal(key, checkpoint)) {
		return checkpoint
	}
	f.note("%s is damaged, so its claim's work is done again", f.checkpointPath(key))
	return nil
}

// Save implements [proof.Checkpoints].
func (f *Folder) Save(key string, checkpoint []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.checkpointPath(key)), 0o777); err != nil {
		return err
	}
	return outfile.Write(f.checkpointPath(key), append(f.seal(key, checkpoint), checkpoint...))
}
