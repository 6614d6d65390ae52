//go:build js && wasm

// Worker is the checker as a browser's worker runs it. web/worker.js starts it,
// and web/messages.d.ts describes what it is sent and what it answers.
package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/internal/site/checker"
)

type message = map[string]any

func main() {
	// The collector has no core of its own here, so it runs seldom until memory is scarce.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(2 * checker.MaxMemory)

	// The page waits for each answer before it asks again.
	calls := make(chan js.Value, 1)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		calls <- event[0].Get("data")
		return nil
	}))
	session := &checker.Session{Timeout: checker.Timeout, Progress: func(p checker.Progress) { post(message{"progress": asJSON(p)}) }}
	post(message{})
	for call := range calls {
		reply, err := answer(context.Background(), session, call)
		if err != nil {
			reply = message{"error": err.Error()}
		}
		post(reply)
	}
}

func answer(ctx context.Context, session *checker.Session, call js.Value) (message, error) {
	switch kind := call.Get("kind").String(); kind {
	case "job":
		var request checker.Request
		if err := json.Unmarshal([]byte(call.Get("request").String()), &request, jsontext.AllowInvalidUTF8(true)); err != nil {
			return nil, err
		}
		for i := range request.Files {
			content := call.Get("contents").Index(i)
			request.Files[i].Bytes = make([]byte, content.Length())
			js.CopyBytesToGo(request.Files[i].Bytes, content)
		}
		done, err := session.Do(ctx, request)
		return message{"json": asJSON(done)}, err
	case "detail":
		detail, err := session.Detail(ctx, call.Get("position").Int())
		return message{"json": asJSON(detail)}, err
	case "file":
		content, note, err := session.File(ctx, call.Get("name").String())
		bytes := js.Global().Get("Uint8Array").New(len(content))
		js.CopyBytesToJS(bytes, content)
		return message{"bytes": bytes, "note": note}, err
	default:
		return nil, fmt.Errorf("there is no call %q", kind)
	}
}

func asJSON(value any) string {
	text, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // these types always have JSON
	}
	return string(text)
}

func post(m message) { js.Global().Call("postMessage", m) }
