package site

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestSignedReports(t *testing.T) {
	v, folder := visit(t, nil), t.TempDir()
	secret := filepath.Join(folder, "secret")
	must(command("key", "new", secret))
	key := tempFile(t, "signer.txt", must(command("key", "public", "--key", secret)))
	signed := func(name string, args ...string) string {
		must(command(append(args, "--report", filepath.Join(folder, name), "--key", secret)...))
		return filepath.Join(folder, name)
	}
	const passes, fails, incomplete = "genuine, and its verdict is pass", "genuine, and its verdict is fail", "signed by this key, but about inputs that you have not given"
	is := func(headline, tone, cause string) {
		t.Helper()
		v.answers(headline)
		v.Says("#summary."+tone, cause)
		v.Fits("#headline")
		v.namesNoFlag()
		if headline == "not accepted" {
			v.Has(".result", 0)
		}
	}
	kayles, sapp := fixture("kayles.json"), fixture("0.516.json")

	// All three are dropped together, on another tab.
	v.Phone()
	v.drop(inSite("atlas.csv"), inSite("atlas.pub"), inSite("atlas.report.json"))
	is(passes, "pass", "exactly the inputs given")
	v.lists("File: atlas.csv", "Key: atlas.pub", "Report: atlas.report.json")
	v.drop(tempFile(t, "atlas.csv", bytes.Replace(must(os.ReadFile(inSite("atlas.csv"))), []byte(",70,12,"), []byte(",69,12,"), 1)))
	is("not accepted", "fail", "not about atlas.csv")
	v.drop(inSite("atlas.csv"), key)
	is("not accepted", "fail", "not signed by")

	// Another report leaves the first one's input behind, and its own come one at a time.
	v.drop(signed("two.json", "verify", kayles, sapp))
	is(incomplete, "open", "add kayles.json, 0.516.json")
	v.drop(kayles)
	is(incomplete, "open", "add 0.516.json")
	v.ScreenshotHere("incomplete-phone")
	v.choose(sapp)
	v.submit()
	is(passes, "pass", "2 proved")
	v.Screenshot("report-phone")

	// The next report's input may come before it.
	v.drop(fixture("false-claims.jsonl"))
	is("not accepted", "fail", "not about false-claims.jsonl")
	v.drop(signed("failing.json", "verify", fixture("false-claims.jsonl")))
	is(fails, "fail", "refuted")

	// Two inputs may have one name.
	one, other := tempFile(t, "a.json", []byte(trueClaim)), tempFile(t, "a.json", []byte(trueClaim+trueClaim))
	v.drop(signed("namesakes.json", "verify", one, other), one)
	v.drop(other)
	is(passes, "pass", "3 proved")

	// What was typed needs no file, and stands for none.
	v.Resize(1280, 1400)
	v.drop(signed("typed.json", "verify", "--game", "kayles", "--no-with-pass", "--preperiod", "71", "-p", "12"))
	v.waitForDetail()
	is(passes, "pass", "exactly the claims below")
	v.Says(".subject", "0.77")
	v.Screenshot("report-typed")
	v.drop(kayles)
	is("not accepted", "fail", "not about kayles.json")
	v.drop(signed("both.json", "verify", kayles, "--game", "0.33", "--no-with-pass", "-e", "0", "-p", "4"))
	is(fails, "fail", "exactly the inputs given, and 1 claim below")
	v.drop(signed("solved.json", "solve", "kayles", "0.3[23]"))
	is(passes, "pass", "exactly the claims below")
	v.Has(".result", 3)
	v.Screenshot("report-solved")

	v.Click(`[aria-label="Remove Key: signer.txt"]`)
	v.submit()
	v.complains("Add the signer’s public key")
	v.drop(secret)
	v.complains("ask the signer for the public half")
	v.drop(fixture("long/0.106.dsse"), fixture("long/signer.pub"), fixture("long/0.106.json"))
	is(passes, "pass", "exactly the inputs given")
	v.drop(must(filepath.Abs("atlas/solved/pass-0.127.dsse")), must(filepath.Abs("atlas/solved/pass.pub")))
	is(passes, "pass", "exactly the claims below")
}
