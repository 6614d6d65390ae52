package report

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"github.com/mexcheck/mexcheck/certificate/proof"
)

// envelopeOf signs as another program might.
func envelopeOf(payload []byte, encoding *base64.Encoding, keys ...PrivateKey) dsse.Envelope {
	envelope := dsse.Envelope{PayloadType: PayloadType, Payload: encoding.EncodeToString(payload)}
	for _, key := range keys {
		signature := must(key.sign(fmt.Appendf(nil, "DSSEv1 28 application/vnd.in-toto+json %d %s", len(payload), payload)))
		envelope.Signatures = append(envelope.Signatures, dsse.Signature{KeyID: "another name", Sig: encoding.EncodeToString(signature)})
	}
	return envelope
}

func TestEitherBase64Alphabet(t *testing.T) {
	key := PrivateKey{must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))}
	statement := must(newReport(0, 0, proof.Proved).Statement())
	for _, encoding := range []*base64.Encoding{base64.URLEncoding, base64.RawURLEncoding, base64.RawStdEncoding} {
		// ECDSA signs at random, so in time the last group holds a letter in which the alphabets differ.
		for isTelling := false; !isTelling; {
			envelope := envelopeOf(statement, encoding, key)
			signature := envelope.Signatures[0].Sig
			isTelling = strings.ContainsAny(signature[len(signature)-3:], "-_+/")
			if _, err := open(must(json.Marshal(envelope)), key.Public()); err != nil {
				t.Fatalf("the signature %s gives %v", signature, err)
			}
		}
	}
}

func TestFurtherSignaturesAndKeys(t *testing.T) {
	signer, other, stranger := newKey(), newKey(), newKey()
	statement := must(newReport(0, 0, proof.Proved).Statement())
	envelope := envelopeOf(statement, base64.StdEncoding, other, signer)
	envelope.Signatures = slices.Insert(envelope.Signatures, 0, dsse.Signature{KeyID: stranger.Public().ID(), Sig: "not base64"})
	data := must(json.Marshal(envelope))
	if _, by, err := OpenAny(data, []PublicKey{stranger.Public(), signer.Public()}); err != nil || by.ID() != signer.Public().ID() {
		t.Errorf("one good signature of three gives %v", err)
	}
	if _, err := open(data, stranger.Public()); !errors.Is(err, ErrNotAccepted) {
		t.Errorf("a key that is only named gives %v", err)
	}
	for count, want := range map[int]error{0: ErrNotAccepted, 64: nil, 65: ErrNotAccepted} {
		data := must(json.Marshal(envelopeOf(statement, base64.StdEncoding, slices.Repeat([]PrivateKey{signer}, count)...)))
		if _, err := open(data, signer.Public()); !errors.Is(err, want) {
			t.Errorf("%d signatures give %v", count, err)
		}
	}
}

func TestBundles(t *testing.T) {
	key := newKey()
	r := newReport(0, 0, proof.Refuted)
	var written strings.Builder
	must(0, must(r.Signed(key)).WriteBundle(&written))
	bundle := written.String()
	passing := strings.TrimSpace(string(must(newReport(0, 0, proof.Proved).Sign(key))))
	for text, want := range map[string]error{
		bundle: nil,
		strings.Replace(bundle, ".v0.3+json", "+json;version=0.3", 1):     nil,
		strings.Replace(bundle, "v0.3", "v0.4", 1):                        ErrNotAccepted,
		strings.Replace(bundle, "mediaType", "media", 1):                  ErrNotAccepted,
		strings.Replace(bundle, "dsseEnvelope", "messageSignature", 1):    ErrNotAccepted,
		strings.Replace(bundle, `"signatures":[`, `"signatures":[{},`, 1): ErrNotAccepted,
		strings.Replace(bundle, `"payload":"e`, `"payload":"f`, 1):        ErrNotAccepted,
		strings.TrimSuffix(passing, "}") + "," + bundle[1:]:               ErrNotAccepted,
	} {
		opened, err := open([]byte(text), key.Public())
		if !errors.Is(err, want) || err == nil && !bytes.Equal(must(opened.Statement()), must(r.Statement())) {
			t.Errorf("%.100s gives %v", text, err)
		}
	}
}

func TestSubjectsAreDistinctAndNeverNone(t *testing.T) {
	for names, want := range map[string]string{
		"":                "(no input)",
		"a,b":             "a,b",
		"a,a,b,a":         "a,a (2),b,a (3)",
		"a,a,a (2),a (2)": "a,a (3),a (2),a (2) (2)",
		"(no input)":      "(no input)",
	} {
		r := &Report{}
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
			r.Inputs = append(r.Inputs, Input{Name: name, SHA256: fmt.Sprintf("%x", sha256.Sum256(nil))})
		}
		var written struct {
			Subject []struct {
				Name   string
				Digest map[string]string
			}
		}
		must(0, json.Unmarshal(must(r.Statement()), &written))
		var got []string
		for _, s := range written.Subject {
			if got = append(got, s.Name); s.Digest["sha256"] != fmt.Sprintf("%x", sha256.Sum256(nil)) {
				t.Errorf("%s has the digest %v", s.Name, s.Digest)
			}
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%q gives the subjects %q", names, got)
		}
		if diff := cmp.Diff(r.Inputs, must(parseStatement(must(r.Statement()))).Inputs); diff != "" {
			t.Errorf("%q is read back otherwise: %s", names, diff)
		}
	}
}

func TestKeysAsPowerShellSavesThem(t *testing.T) {
	private := must(NewKey())
	key := must(ParsePrivateKey(private)).Public()
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, save := range map[string]func([]byte) ([]byte, error){"UTF-16": utf16.NewEncoder().Bytes, "UTF-8": unicode.UTF8BOM.NewEncoder().Bytes} {
		saved := func(text []byte) []byte { return must(save(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))) }
		if got, err := ParsePrivateKey(saved(private)); err != nil || got.Public().ID() != key.ID() {
			t.Errorf("a private key in %s gives %v", name, err)
		}
		for _, text := range [][]byte{must(key.PEM()), ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(key.key)))} {
			if got, err := ParsePublicKeys(saved(text)); err != nil || got[0].ID() != key.ID() {
				t.Errorf("%s in %s gives %v", text, name, err)
			}
		}
	}
}

func TestAFileOfSeveralKeys(t *testing.T) {
	a, b := newKey().Public(), newKey().Public()
	unusable := PublicKey{must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader)).Public()}
	asPEM := func(key PublicKey) string { return string(must(key.PEM())) }
	asLine := func(key PublicKey) string { return string(ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(key.key)))) }
	for text, want := range map[string][]PublicKey{
		asPEM(a) + asPEM(b): {a, b},
		asLine(a) + "\n# " + asLine(a) + asLine(unusable) + asLine(b): {a, b},
		asLine(a) + "Since May:\n" + asPEM(unusable) + asPEM(b):       {a, b},
		asPEM(a) + string(must(NewKey())):                             nil,
		asPEM(a) + asPEM(b)[:50]:                                      nil,
		asLine(unusable):                                              nil,
		"":                                                            nil,
	} {
		got, err := ParsePublicKeys([]byte(text))
		if (err == nil) != (want != nil) || !slices.EqualFunc(got, want, func(x, y PublicKey) bool { return x.ID() == y.ID() }) {
			t.Errorf("%s\ngives %d keys, and %v", text, len(got), err)
		}
	}
}
