package report

import (
	"bytes"
	"context"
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

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"golang.org/x/crypto/ssh"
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
	// openssl ecparam writes the curve's name ahead of the key.
	if block, rest := pem.Decode(text); block != nil && block.Type == "EC PARAMETERS" {
		text = rest
	}
	key, err := ssh.ParseRawPrivateKey(text)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked || err != nil && bytes.Contains(text, []byte("ENCRYPTED")) {
		return PrivateKey{}, errors.New("the key is encrypted with a passphrase, which mexcheck does not ask for; use a key without one")
	}
	if err != nil {
		if _, publicErr := ParsePublicKey(text); publicErr == nil {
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

// ParsePublicKey reads a PEM public key, or the line of an OpenSSH .pub file.
func ParsePublicKey(text []byte) (PublicKey, error) {
	var key crypto.PublicKey
	if block, _ := pem.Decode(text); block != nil {
		if block.Type != "PUBLIC KEY" {
			return PublicKey{}, fmt.Errorf("this is a PEM %.40q, not a public key; `mexcheck key public --key FILE` prints the public half of a key", block.Type)
		}
		var err error
		if key, err = x509.ParsePKIXPublicKey(block.Bytes); err != nil {
			return PublicKey{}, fmt.Errorf("not a PEM public key: %w", err)
		}
	} else if sshKey, _, _, _, err := ssh.ParseAuthorizedKey(text); err != nil {
		return PublicKey{}, errors.New("not a PEM or OpenSSH public key")
	} else if wrapped, ok := sshKey.(ssh.CryptoPublicKey); ok {
		key = wrapped.CryptoPublicKey()
	}
	if !isSupported(key) {
		return PublicKey{}, errKeyType
	}
	return PublicKey{key}, nil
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

// dsseKey is a public key as package dsse takes it.
type dsseKey PublicKey

func (k dsseKey) KeyID() (string, error)   { return dsse.SHA256KeyID(k.key) }
func (k dsseKey) Public() crypto.PublicKey { return k.key }

func (k dsseKey) Verify(_ context.Context, data, signature []byte) error {
	var valid bool
	switch key := k.key.(type) {
	case ed25519.PublicKey:
		valid = ed25519.Verify(key, data, signature)
	case *ecdsa.PublicKey:
		digest := sha256.Sum256(data)
		valid = ecdsa.VerifyASN1(key, digest[:], signature)
	}
	if !valid {
		return errors.New("the signature is not valid")
	}
	return nil
}
