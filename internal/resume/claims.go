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

// Checkpoints keeps each long claim's unfinished work in a file of its own, and is nil for a nil Folder.
// It tells note of a file that is damaged.
func (f *Folder) Checkpoints(note func(format string, args ...any)) proof.Checkpoints {
	if f == nil {
		return nil
	}
	return notebook{filepath.Join(filepath.Dir(f.settled.file.Name()), "claims"), f.settled.identity, note}
}

type notebook struct {
	folder, identity string
	note             func(format string, args ...any)
}

func (n notebook) path(key string) string {
	name := sha256.Sum256([]byte(n.identity + key))
	return filepath.Join(n.folder, fmt.Sprintf("%x", name[:16]))
}

// seal is a page's first line. It covers the key, so a page under another's name is damaged too.
func (n notebook) seal(key string, page []byte) []byte {
	return fmt.Appendf(nil, "%x\n", sha256.Sum256(fmt.Appendf(nil, "%s%q%x", n.identity, key, sha256.Sum256(page))))
}

func (n notebook) Load(key string) []byte {
	text, err := os.ReadFile(n.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, page, _ := bytes.Cut(text, []byte("\n")); err == nil && bytes.HasPrefix(text, n.seal(key, page)) {
		return page
	}
	n.note("%s is damaged, so its claim's work is done again", n.path(key))
	return nil
}

func (n notebook) Save(key string, page []byte) error {
	if err := os.MkdirAll(n.folder, 0o777); err != nil {
		return err
	}
	return outfile.File{Path: n.path(key)}.Write(append(n.seal(key, page), page...))
}
