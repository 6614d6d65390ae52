//go:build js && wasm && !exporter

package main

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mexcheck/mexcheck/internal/site/checker"
	"github.com/mexcheck/mexcheck/internal/site/inbrowser"
)

var session = &checker.Session{Timeout: inbrowser.Timeout, Progress: tell}

func answer(ctx context.Context, call js.Value) (message, error) {
	switch kind := call.Get("kind").String(); kind {
	case "job":
		var request checker.Request
		if err := json.Unmarshal([]byte(call.Get("request").String()), &request, jsontext.AllowInvalidUTF8(true)); err != nil {
			return nil, err
		}
		for i := range request.Files {
			request.Files[i].Bytes = bytesOf(call.Get("contents").Index(i))
		}
		done, err := session.Do(ctx, request)
		return message{"json": asJSON(done)}, err
	case "detail":
		detail, err := session.Detail(ctx, call.Get("position").Int())
		return message{"json": asJSON(detail)}, err
	case "file":
		content, err := session.File(call.Get("name").String())
		return message{"bytes": arrayOf(content)}, err
	default:
		return nil, fmt.Errorf("there is no call %q", kind)
	}
}
