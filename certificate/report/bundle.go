package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// bundleTypes are the two spellings of version 0.3. We write the first.
var bundleTypes = []string{"application/vnd.dev.sigstore.bundle.v0.3+json", "application/vnd.dev.sigstore.bundle+json;version=0.3"}

// WriteBundle writes the envelope in a Sigstore bundle, version 0.3.
// It holds no log entry and no time, and names the key only as a hint.
func (s Signed) WriteBundle(w io.Writer) error {
	opening := fmt.Sprintf(`{"mediaType":%q,"verificationMaterial":{"publicKey":{"hint":%q}},"dsseEnvelope":`, bundleTypes[0], s.signer.ID())
	return s.writeBetween(w, opening, "}\n")
}

// bundle is what we read of one. Its verification material is not signed, and the key never comes from a report.
type bundle struct {
	MediaType string         `json:"mediaType"`
	Wrapped   *dsse.Envelope `json:"dsseEnvelope"`
}

// unwrap returns the bundle's envelope, or the bare one if the file is no bundle.
func (b bundle) unwrap(bare *dsse.Envelope) (*dsse.Envelope, error) {
	switch {
	case b == bundle{}:
		return bare, nil
	case !isBlank(bare):
		// Another program might read the other one.
		return nil, notAccepted("it is both an envelope and a bundle")
	case !slices.Contains(bundleTypes, b.MediaType):
		return nil, notAccepted("its media type is %.80q, not %s", b.MediaType, bundleTypes[0])
	case b.Wrapped == nil:
		return nil, notAccepted("it is a Sigstore bundle without a DSSE envelope")
	case len(b.Wrapped.Signatures) != 1:
		return nil, notAccepted("it has %d signatures, and a Sigstore bundle must have one", len(b.Wrapped.Signatures))
	}
	return b.Wrapped, nil
}
