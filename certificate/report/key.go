package report

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"golang.org/x/crypto/ssh"

	"github.com/mexcheck/mexcheck/certificate/read"
)

// PrivateKey is an Ed25519 or ECDSA P-256 signing key.
type PrivateKey struct{ key crypto.Signer }

// PublicKey is the public half of a [PrivateKey].
type PublicKey struct{ key crypto.PublicKey }

// NewKey makes an Ed25519 key, as PKCS#8 PEM.
func NewKey() ([]byte, error) {
	_, key, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), err
}

// ParsePrivateKey reads an OpenSSH, PKCS#8 or SEC 1 key that has no passphrase.
func ParsePrivateKey(text []byte) (PrivateKey, error) {
	text = asUTF8(text)
	// openssl ecparam writes the curve's name ahead of the key.
	if block, rest := pem.Decode(text); block != nil && block.Type == "EC PARAMETERS" {
		text = rest
	}
	key, err := ssh.ParseRawPrivateKey(text)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked || err != nil && bytes.Contains(text, []byte("ENCRYPTED")) {
		return PrivateKey{}, errors.New("the key is encrypted with a passphrase, which mexcheck does not ask for; use a key without one")
	}
	if err != nil {
		if _, publicErr := ParsePublicKeys(text); publicErr == nil {
			return PrivateKey{}, errors.New("this is a public key, and signing needs the private one")
		}
		return PrivateKey{}, fmt.Errorf("not an OpenSSH or PKCS#8 private key: %w", err)
	}
	if pointer, ok := key.(*ed25519.PrivateKey); ok {
		key = *pointer
	}
	signer, ok := key.(crypto.Signer)
	if !ok || !isSupported(signer.Public()) {
		return PrivateKey{}, errKeyType
	}
	return PrivateKey{signer}, nil
}

// ParsePublicKeys reads one or more PEM public keys and OpenSSH lines. It passes
// over keys of a type that signs no report, as a list of someone's keys may hold.
func ParsePublicKeys(text []byte) (keys []PublicKey, err error) {
	err = errors.New("not a PEM or OpenSSH public key")
	for text = asUTF8(text); len(text) > 0; {
		var key crypto.PublicKey
		line, rest, _ := bytes.Cut(text, []byte("\n"))
		if bytes.HasPrefix(line, []byte("-----BEGIN ")) {
			var pemErr error
			if key, rest, pemErr = cutPEMKey(text); pemErr != nil {
				return nil, pemErr
			}
		} else if sshKey, _, _, _, sshErr := ssh.ParseAuthorizedKey(line); sshErr == nil {
			key = sshKey
			if wrapped, ok := sshKey.(ssh.CryptoPublicKey); ok {
				key = wrapped.CryptoPublicKey()
			}
		}
		if text = rest; isSupported(key) {
			keys = append(keys, PublicKey{key})
		} else if key != nil {
			err = errKeyType
		}
	}
	if keys == nil {
		return nil, err
	}
	return keys, nil
}

func cutPEMKey(text []byte) (key crypto.PublicKey, rest []byte, err error) {
	block, rest := pem.Decode(text)
	switch {
	case block == nil:
		return nil, nil, errors.New("not a PEM public key: it is cut short or damaged")
	case block.Type != "PUBLIC KEY":
		return nil, nil, fmt.Errorf("this is a PEM %.40q, not a public key; `mexcheck key public --key FILE` prints the public half of a key", block.Type)
	}
	if key, err = x509.ParsePKIXPublicKey(block.Bytes); err != nil {
		return nil, nil, fmt.Errorf("not a PEM public key: %w", err)
	}
	return key, rest, nil
}

var errKeyType = errors.New("the key is neither Ed25519 nor ECDSA P-256; `mexcheck key new FILE` makes one that will do")

func isSupported(key crypto.PublicKey) bool {
	switch key := key.(type) {
	case ed25519.PublicKey:
		return true
	case *ecdsa.PublicKey:
		return key.Curve == elliptic.P256()
	}
	return false
}

// Public returns the key's public half.
func (k PrivateKey) Public() PublicKey { return PublicKey{k.key.Public()} }

// PEM is the key as cosign and openssl read it.
func (k PublicKey) PEM() ([]byte, error) {
	der, err := x509.MarshalPKIXPublicKey(k.key)
	return pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}), err
}

// ID is the key's SHA-256 fingerprint, as ssh-keygen -l prints it.
func (k PublicKey) ID() string {
	id, _ := dsse.SHA256KeyID(k.key) // fails only for a type of key that is never parsed
	return id
}

// sign gives a pure Ed25519 signature, or ECDSA over SHA-256 in DER.
func (k PrivateKey) sign(message []byte) ([]byte, error) {
	if _, pure := k.key.(ed25519.PrivateKey); pure {
		return crypto.SignMessage(k.key, rand.Reader, message, crypto.Hash(0))
	}
	return crypto.SignMessage(k.key, rand.Reader, message, crypto.SHA256)
}

func (k PublicKey) signed(message, signature []byte) bool {
	switch key := k.key.(type) {
	case ed25519.PublicKey:
		return ed25519.Verify(key, message, signature)
	case *ecdsa.PublicKey:
		digest := sha256.Sum256(message)
		return ecdsa.VerifyASN1(key, digest[:], signature)
	}
	return false
}

// asUTF8 undoes what PowerShell's > does to a key.
func asUTF8(text []byte) []byte {
	decoded, _ := io.ReadAll(read.UTF8(bytes.NewReader(text))) // neither reader can fail
	return decoded
}
