package browser

import (
	"bufio"
	"cmp"
	_ "embed"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/mexcheck/mexcheck/internal/testkit/testtool"
)

// chosen reads the variable while a test runs, since only then does go test note it beside a cached result.
func chosen() string { return cmp.Or(os.Getenv("MEXCHECK_BROWSER"), "chromium") }

//go:embed firefox.js
var firefoxPreferences []byte

// launch starts the chosen browser's server, and returns its address and what to ask of a session there.
// Neither browser can look up a host's name, so whatever would still call home cannot.
func launch(t testing.TB) (address string, capabilities object) {
	t.Helper()
	profile := t.TempDir()
	capabilities = object{"unhandledPromptBehavior": object{"default": "dismiss"}}
	var server *exec.Cmd
	switch chosen() {
	case "chromium":
		args := []string{
			"--headless", "--user-data-dir=" + profile, "--remote-debugging-pipe", "--hide-scrollbars", "--disable-gpu", "--disable-dev-shm-usage",
			"--no-first-run", "--disable-extensions", "--disable-background-networking", "--disable-component-update", "--disable-sync",
			"--disable-breakpad", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
			"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess", // processes that no test uses
		}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // or it will not start
		}
		capabilities["goog:chromeOptions"] = object{"binary": testtool.Need(t, "chromium"), "args": args}
		server = exec.Command(testtool.Need(t, "chromedriver"), "--port=0")
	case "firefox":
		program, err := exec.LookPath("firefox-esr")
		if err != nil {
			program = testtool.Need(t, "firefox")
		}
		if err := os.WriteFile(filepath.Join(profile, "user.js"), firefoxPreferences, 0o644); err != nil {
			t.Fatal(err)
		}
		server = exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
		// Without the last of these, Firefox ignores the preference that switches off its remote settings.
		server.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	default:
		t.Fatalf("MEXCHECK_BROWSER is %q, not chromium or firefox", chosen())
	}
	return "ws://127.0.0.1:" + serve(t, server) + "/session", capabilities
}

var listening = regexp.MustCompile(`(?:BiDi listening on ws://127\.0\.0\.1:|started successfully on port )(\d+)`)

// serve runs a server until the test ends, and returns the port that it announces.
func serve(t testing.TB, server *exec.Cmd) string {
	t.Helper()
	output, sink := io.Pipe()
	server.Stdout, server.Stderr, server.WaitDelay = sink, sink, 10*time.Second
	endWithParent(server)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		server.Wait() // for its children too, which share its output and write in the profile
		sink.Close()
		close(ended)
	}()
	t.Cleanup(func() {
		server.Process.Kill()
		<-ended
	})
	defer time.AfterFunc(patience, func() { server.Process.Kill() }).Stop()
	var said string
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go io.Copy(io.Discard, output)
			return match[1]
		}
	}
	t.Fatalf("%s did not start:\n%s", server.Path, said)
	return ""
}
