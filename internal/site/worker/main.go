//go:build js && wasm

// Worker is the checker as a browser's worker runs it, or with the tag exporter, the export for Coq.
// web/worker.js starts it, and web/messages.d.ts describes what it is sent and what it answers.
package main

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
)

type message = map[string]any

func main() {
	// The collector has no core of its own here, so it runs seldom until memory is scarce.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(2 * inbrowser.MaxMemory)

	// The page waits for each answer before it asks again.
	calls := make(chan js.Value, 1)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		calls <- event[0].Get("data")
		return nil
	}))
	post(message{})
	for call := range calls {
		reply, err := answer(context.Background(), call)
		if err != nil {
			reply = message{"error": err.Error()}
		}
		post(reply)
	}
}

func asJSON(value any) string {
	text, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // these types always have JSON
	}
	return string(text)
}

func bytesOf(array js.Value) []byte {
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content
}

func arrayOf(content []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(array, content)
	return array
}

func tell(p inbrowser.Progress) { post(message{"progress": asJSON(p)}) }

func post(m message) { js.Global().Call("postMessage", m) }
