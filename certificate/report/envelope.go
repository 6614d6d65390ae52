package report

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// maxSignatures bounds the work that an envelope can ask for, since each signature hashes the whole payload.
const maxSignatures = 64

// Sign returns the report's envelope. With an Ed25519 key, equal reports give equal bytes.
func (r *Report) Sign(key PrivateKey) ([]byte, error) {
	// The signed message is a header and the statement, which is too large to copy for that.
	const room = 64
	buffer, err := r.statementAfter(room)
	if err != nil {
		return nil, err
	}
	statement := buffer[room:]
	header := fmt.Sprintf("DSSEv1 %d %s %d ", len(PayloadType), PayloadType, len(statement))
	message := buffer[room-len(header):]
	copy(message, header)
	signature, err := key.sign(message)
	if err != nil {
		return nil, err
	}
	opening := fmt.Sprintf(`{"payloadType":%q,"payload":"`, PayloadType)
	closing := fmt.Sprintf(`","signatures":[{"keyid":%q,"sig":%q}]}`+"\n", key.Public().ID(), base64.StdEncoding.EncodeToString(signature))
	envelope := make([]byte, 0, len(opening)+base64.StdEncoding.EncodedLen(len(statement))+len(closing))
	return append(base64.StdEncoding.AppendEncode(append(envelope, opening...), statement), closing...), nil
}

// Open returns the report in an envelope or a bundle that the key signed. It says
// nothing yet of the verdict or the inputs: see [Report.Covers] and [Report.Verdict].
func Open(data []byte, key PublicKey) (*Report, error) {
	r, _, err := OpenAny(data, []PublicKey{key})
	return r, err
}

// OpenAny is [Open] for a report that any one of the keys signed, and returns that key too.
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
