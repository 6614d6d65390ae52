package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/mexcheck/mexcheck/internal/licences"
)

const (
	programName   = "checker.bin"
	exporterName  = "exporter.bin"
	module        = "github.com/mexcheck/mexcheck"
	workerPackage = module + "/internal/site/worker"
)

// notInlined are packages that read, word and sign, and compute no values. Without inlining they make a smaller download.
var notInlined = []string{
	module + "/internal/...", module + "/certificate", module + "/certificate/coq", module + "/certificate/read",
	module + "/certificate/report", module + "/certificate/proof", module + "/certificate/internal/explain",
	"go.starlark.net/...", "golang.org/x/...",
	"crypto/internal/fips140/nistec/...", "crypto/x509", "crypto/elliptic", "crypto/ecdsa", "encoding/asn1",
	"text/...", "html/...", "regexp/syntax", "archive/zip",
}

// addPrograms adds the checker and its exporter, the script that Go needs to run them, and the licences of what is in them.
func (s Site) addPrograms(ctx context.Context) (err error) {
	for name, tags := range map[string]string{programName: "", exporterName: "exporter"} {
		if s[name], err = compile(ctx, tags); err != nil {
			return err
		}
	}
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	if s["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js")); err != nil {
		return err
	}
	s["licences.txt"], err = licences.Of(ctx, []string{"js/wasm"}, workerPackage) // the exporter has no other library
	return err
}

// compile gives the worker as gzipped WebAssembly.
func compile(ctx context.Context, tags string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "mexcheck-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags=" + tags, "-o", filepath.Join(scratch, "worker")}
	for _, pattern := range notInlined {
		build = append(build, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(ctx, append(build, workerPackage)...); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(filepath.Join(scratch, "worker"))
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(withOneDataSegment(program))
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func goCommand(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	} else if err != nil {
		return "", fmt.Errorf("go %s failed (%w); the site is built from inside a clone of mexcheck\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}
