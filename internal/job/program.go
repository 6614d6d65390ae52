package job

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// Version is the module's, which go install takes from the commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Build tells apart programs that share a version and not their source. It is empty where the version names a commit.
var Build = sync.OnceValues(func() (string, error) {
	if Version() != "(devel)" && !strings.HasSuffix(Version(), "+dirty") {
		return "", nil
	}
	digest := sha256.New()
	var program *os.File
	path, err := os.Executable()
	if err == nil {
		program, err = os.Open(path)
	}
	if err == nil {
		defer program.Close()
		_, err = io.Copy(digest, program)
	}
	if err != nil {
		return "", fmt.Errorf("this program has no version, and cannot read itself to say which it is: %w", err)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)), nil
})
