package report

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// maxSignatures bounds the work that an envelope can ask for, since each signature hashes the whole payload.
const maxSignatures = 64

// Signed is a report with its signature, ready to be written in either form.
type Signed struct {
	statement, signature []byte
	signer               PublicKey
}

// Signed signs the report. With an Ed25519 key, equal reports give equal bytes.
func (r *Report) Signed(key PrivateKey) (Signed, error) {
	opening, err := r.opening(r.predicateType())
	if err != nil {
		return Signed{}, err
	}
	// Ed25519 needs the whole message at once. It is large, so it is measured first and made only once.
	size := len(opening) + max(0, len(r.results)-1) + len(statementEnd)
	for _, result := range r.results {
		size += len(result)
	}
	header := fmt.Sprintf("DSSEv1 %d %s %d ", len(PayloadType), PayloadType, size)
	message := r.appendStatement(append(make([]byte, 0, len(header)+size), header...), opening)
	signature, err := key.sign(message)
	return Signed{message[len(header):], signature, key.Public()}, err
}

// WriteEnvelope writes the DSSE envelope, on one line.
func (s Signed) WriteEnvelope(w io.Writer) error { return s.writeBetween(w, "", "\n") }

func (s Signed) writeBetween(w io.Writer, before, after string) error {
	out := bufio.NewWriter(w) // which keeps its first error for Flush
	fmt.Fprintf(out, `%s{"payloadType":%q,"payload":"`, before, PayloadType)
	payload := base64.NewEncoder(base64.StdEncoding, out)
	payload.Write(s.statement)
	payload.Close()
	fmt.Fprintf(out, `","signatures":[{"keyid":%q,"sig":%q}]}%s`, s.signer.ID(), base64.StdEncoding.EncodeToString(s.signature), after)
	return out.Flush()
}

// Sign returns the report's envelope.
func (r *Report) Sign(key PrivateKey) ([]byte, error) {
	signed, err := r.Signed(key)
	if err != nil {
		return nil, err
	}
	var envelope bytes.Buffer
	err = signed.WriteEnvelope(&envelope)
	return envelope.Bytes(), err
}

// OpenAny returns the report in an envelope or a bundle that one of the keys signed, and that key.
// It says nothing yet of the verdict or the inputs: see [Report.Covers] and [Report.Verdict].
func OpenAny(data []byte, keys []PublicKey) (*Report, PublicKey, error) {
	envelope, payload, err := parseEnvelope(data)
	if err != nil {
		return nil, PublicKey{}, err
	}
	// Package dsse would skip a signature for its keyid, which nobody signed.
	message := dsse.PAE(PayloadType, payload)
	var ids []string
	for _, key := range keys {
		for _, signature := range envelope.Signatures {
			if raw, err := decodeBase64(signature.Sig); err == nil && key.signed(message, raw) {
				r, err := parseStatement(payload)
				return r, key, err
			}
		}
		ids = append(ids, key.ID())
	}
	return nil, PublicKey{}, notAccepted("it was not signed by the key %s, or it has been altered", strings.Join(ids, " or "))
}

// Unverified is a report whose signature has not been checked. It is for display only.
type Unverified struct {
	Claimed *Report
	KeyID   string // which the envelope's first signature claims
}

// Inspect reads an envelope or a bundle without checking its signature.
func Inspect(data []byte) (Unverified, error) {
	envelope, payload, err := parseEnvelope(data)
	if err != nil {
		return Unverified{}, err
	}
	claimed, err := parseStatement(payload)
	return Unverified{Claimed: claimed, KeyID: envelope.Signatures[0].KeyID}, err
}

// parseEnvelope returns an envelope of our payload type that has a signature, and its payload.
func parseEnvelope(data []byte) (*dsse.Envelope, []byte, error) {
	var file struct {
		dsse.Envelope
		bundle
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	envelope, err := file.bundle.unwrap(&file.Envelope)
	switch {
	case err != nil:
		return nil, nil, err
	case isBlank(envelope):
		return nil, nil, fmt.Errorf("%w: it is not a DSSE envelope", ErrUnreadable)
	case envelope.PayloadType != PayloadType:
		return nil, nil, notAccepted("its payload type is %.80q, not %s", envelope.PayloadType, PayloadType)
	case len(envelope.Signatures) < 1 || len(envelope.Signatures) > maxSignatures:
		return nil, nil, notAccepted("it has %d signatures, and must have from 1 to %d", len(envelope.Signatures), maxSignatures)
	}
	payload, err := decodeBase64(envelope.Payload)
	if err != nil {
		return nil, nil, notAccepted("its payload is not base64, or has been altered")
	}
	return envelope, payload, nil
}

func isBlank(envelope *dsse.Envelope) bool {
	return envelope.PayloadType == "" && envelope.Payload == ""
}

// decodeBase64 takes either alphabet, as DSSE demands, padded or not, as its
// schema's JSON does. It is strict, so that the last group's spare bits cannot change.
func decodeBase64(text string) ([]byte, error) {
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding, base64.RawStdEncoding, base64.RawURLEncoding} {
		if data, err := encoding.Strict().DecodeString(text); err == nil {
			return data, nil
		}
	}
	return nil, errors.New("not base64")
}
