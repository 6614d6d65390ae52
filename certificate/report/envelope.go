package report

import (
	"context"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// Sign returns the report's envelope. With an Ed25519 key, equal reports give equal bytes.
func (r *Report) Sign(key PrivateKey) ([]byte, error) {
	// Package dsse would copy the statement five times over, which for a million
	// claims is gigabytes. So one buffer holds it, the signed message round it, and
	// then the envelope. Base64 is a third longer, so with this lead the envelope
	// overwrites only what has been encoded.
	const pieceBytes, wrapping = 3 << 8, 2 << 10 // wrapping holds the envelope's other fields and one piece
	size := r.statementSize()
	lead := size/3 + wrapping
	shared := make([]byte, lead, lead+size)
	buffer, err := r.appendStatement(shared) // a longer statement moves out of the way
	if err != nil {
		return nil, err
	}
	payload := buffer[lead:]
	header := fmt.Sprintf("DSSEv1 %d %s %d ", len(PayloadType), PayloadType, len(payload))
	message := buffer[lead-len(header):]
	copy(message, header)
	signature, err := key.sign(message)
	if err != nil {
		return nil, err
	}
	envelope := fmt.Appendf(shared[:0], `{"payloadType":%q,"payload":"`, PayloadType)
	for piece := range slices.Chunk(payload, pieceBytes) {
		envelope = base64.StdEncoding.AppendEncode(envelope, piece)
	}
	return fmt.Appendf(envelope, `","signatures":[{"keyid":%q,"sig":%q}]}`+"\n", key.Public().ID(), base64.StdEncoding.EncodeToString(signature)), nil
}

// Open returns the report in an envelope that the key signed. It says nothing
// yet of the verdict or the inputs: see [Report.Covers] and [Report.Verdict].
func Open(data []byte, key PublicKey) (*Report, error) {
	envelope, err := parseEnvelope(data)
	if err != nil {
		return nil, err
	}
	verifier, err := dsse.NewEnvelopeVerifier(dsseKey(key))
	if err != nil {
		return nil, err
	}
	_, payload, err := verifier.VerifyAndDecode(context.Background(), envelope)
	if err != nil {
		return nil, notAccepted("it was not signed by the key %s, or it has been altered", key.ID())
	}
	return parseStatement(payload)
}

// Unverified is a report whose signature has not been checked. It is for display only.
type Unverified struct {
	Claimed *Report
	KeyID   string // which the envelope claims
}

// Inspect reads an envelope without checking its signature.
func Inspect(data []byte) (Unverified, error) {
	envelope, err := parseEnvelope(data)
	if err != nil {
		return Unverified{}, err
	}
	payload, err := envelope.DecodeB64Payload()
	if err != nil {
		return Unverified{}, notAccepted("its payload is not base64")
	}
	claimed, err := parseStatement(payload)
	return Unverified{Claimed: claimed, KeyID: envelope.Signatures[0].KeyID}, err
}

// parseEnvelope checks what package dsse does not: the payload type, and that there is one signature.
func parseEnvelope(data []byte) (*dsse.Envelope, error) {
	var envelope dsse.Envelope
	if err := json.Unmarshal(data, &envelope); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	switch {
	case envelope.PayloadType == "" && envelope.Payload == "":
		return nil, fmt.Errorf("%w: it is not a DSSE envelope", ErrUnreadable)
	case envelope.PayloadType != PayloadType:
		return nil, notAccepted("its payload type is %.80q, not %s", envelope.PayloadType, PayloadType)
	case len(envelope.Signatures) != 1:
		return nil, notAccepted("it has %d signatures, not one", len(envelope.Signatures))
	case !endsCanonically(envelope.Payload) || !endsCanonically(envelope.Signatures[0].Sig):
		return nil, notAccepted("its base64 has been altered")
	}
	return &envelope, nil
}

// endsCanonically refuses a change to the spare bits of the last base64 group,
// which a lenient decoder would read as the same bytes.
func endsCanonically(text string) bool {
	_, err := base64.StdEncoding.Strict().DecodeString(text[max(0, len(text)-4):])
	return err == nil && len(text)%4 == 0
}
