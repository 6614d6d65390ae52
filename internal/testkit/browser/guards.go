package browser

import (
	"encoding/json"
	"regexp"
	"strings"
)

var watched = []string{"log.entryAdded", "browsingContext.userPromptOpened", "network.beforeRequestSent", "network.responseStarted"}

// chromiumLog has what Chromium itself says of a page, such as a breach of its policy, which Firefox puts in log.entryAdded.
const chromiumLog = "goog:cdp.Log.entryAdded"

var policy = regexp.MustCompile(`Content.Security.Policy`)

// watch fails the test for an event that no page of ours should cause.
func (s *session) watch(m message) {
	var event struct {
		Level, Text, Message string
		Request              struct{ URL string }
		Response             struct{ Status int }
		Params               struct{ Entry struct{ Text, URL string } }
	}
	if err := json.Unmarshal(m.Params, &event); err != nil {
		s.t.Errorf("the browser sent %+v: %v", m, err)
	}
	logged := func(text string) {
		if policy.MatchString(text) {
			s.Blocked.Add(1)
		} else {
			s.t.Errorf("the page logged or threw: %s", text)
		}
	}
	switch address := event.Request.URL; m.Method {
	case "log.entryAdded":
		if event.Level == "error" {
			logged(event.Text)
		}
	case chromiumLog:
		logged(event.Params.Entry.Text + " " + event.Params.Entry.URL)
	case "browsingContext.userPromptOpened":
		s.t.Errorf("the page opened a dialog: %s", event.Message)
	case "network.beforeRequestSent":
		// A data: address holds its own content. Firefox has one for a font of its controls.
		if !strings.HasPrefix(strings.TrimPrefix(address, "blob:"), s.home) && !strings.HasPrefix(address, "data:") && address != "about:blank" {
			s.t.Errorf("the page asked for %.200s", address)
		}
	case "network.responseStarted":
		if event.Response.Status >= 400 {
			s.t.Errorf("the page got status %d for %.200s", event.Response.Status, address)
		}
	}
}
