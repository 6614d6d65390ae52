//go:build js && wasm && exporter

package main

import (
	"context"
	"syscall/js"

	"github.com/mexcheck/mexcheck/internal/site/exporter"
)

func answer(ctx context.Context, call js.Value) (message, error) {
	content, note, err := exporter.Archive(ctx, bytesOf(call.Get("claims")), tell)
	return message{"bytes": arrayOf(content), "note": note}, err
}
