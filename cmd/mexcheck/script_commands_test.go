package main

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"golang.org/x/crypto/ssh"
)

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits":   withUsage("STATUS PROGRAM ARG...", exits),
	"forge":   withUsage("REPORT OLD NEW", forge),
	"resign":  withUsage("REPORT KEY", resign),
	"join":    withUsage("FILE PART...", join),
	"claims":  withUsage("PAGE", claims),
	"session": withUsage("PAGE", session),
}

func withUsage(usage string, run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < len(strings.Fields(strings.TrimSuffix(usage, "ARG..."))) {
			ts.Fatalf("the arguments are %s", usage)
		}
		run(ts, args)
	}
}

// exits is exec, demanding that very status.
func exits(ts *testscript.TestScript, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// join writes a file that holds the parts, one after another.
func join(ts *testscript.TestScript, args []string) {
	var text []byte
	for _, part := range args[1:] {
		text = append(text, ts.ReadFile(part)...)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), text, 0o644))
}

func editEnvelope(ts *testscript.TestScript, name string, edit func(envelope *dsse.Envelope, payload []byte)) {
	var envelope dsse.Envelope
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(name)), &envelope))
	payload, err := envelope.DecodeB64Payload()
	ts.Check(err)
	edit(&envelope, payload)
	text, err := json.Marshal(envelope)
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(name), text, 0o644)))
}

// forge replaces text in a report's statement, and keeps its signature.
func forge(ts *testscript.TestScript, args []string) {
	editEnvelope(ts, args[0], func(envelope *dsse.Envelope, payload []byte) {
		if !strings.Contains(string(payload), args[1]) {
			ts.Fatalf("the statement does not hold %s", args[1])
		}
		envelope.Payload = base64.StdEncoding.EncodeToString([]byte(strings.ReplaceAll(string(payload), args[1], args[2])))
	})
}

// resign signs whatever a report now says, with an Ed25519 key.
func resign(ts *testscript.TestScript, args []string) {
	key, err := ssh.ParseRawPrivateKey([]byte(ts.ReadFile(args[1])))
	ts.Check(err)
	editEnvelope(ts, args[0], func(envelope *dsse.Envelope, payload []byte) {
		signature := ed25519.Sign(key.(ed25519.PrivateKey), dsse.PAE(envelope.PayloadType, payload))
		envelope.Signatures[0].Sig = base64.StdEncoding.EncodeToString(signature)
	})
}
