// The hidden hybrid handshake of ellig-hiding(7), through cgo. Both messages look random, and only a client that knows
// the bridge secret gets an answer. That page also says what a real program must add, such as padding and a check for
// replays.
//
//	go run handshake.go
package main

// #cgo pkg-config: ellig
// #include <stdlib.h>
// #include <ellig.h>
import "C"

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"time"
	"unsafe"
)

// A KEM serves one goroutine at a time. It need not stay on one thread.
type KEM struct{ context *C.ellig_context }

func NewKEM(suite string) (KEM, error) {
	name := C.CString(suite)
	defer C.free(unsafe.Pointer(name))
	context, err := C.ellig_create(name)
	if context == nil {
		return KEM{}, fmt.Errorf("suite %q: %w", suite, err)
	}
	return KEM{context}, nil
}

// Close also wipes the library's copy of the last secret key.
func (k KEM) Close() { C.ellig_destroy(k.context) }

func (k KEM) buffer(record C.int) []byte { return make([]byte, C.ellig_size(k.context, record)) }

func data(b []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(b)) }
func size(b []byte) C.size_t   { return C.size_t(len(b)) }

func check(status C.int) error {
	if status == C.ELLIG_OK {
		return nil
	}
	return errors.New(C.GoString(C.ellig_strerror(status)))
}

func (k KEM) Keygen() (secret, hidden []byte, err error) {
	secret, hidden = k.buffer(C.ELLIG_SECRET_KEY), k.buffer(C.ELLIG_HIDDEN_KEY)
	key := k.buffer(C.ELLIG_PUBLIC_KEY)
	err = check(C.ellig_keygen(k.context, data(secret), size(secret), data(key), size(key), data(hidden), size(hidden)))
	return
}

func (k KEM) Decode(hidden []byte) (key []byte, err error) {
	key = k.buffer(C.ELLIG_PUBLIC_KEY)
	err = check(C.ellig_decode(k.context, data(key), size(key), data(hidden), size(hidden), nil))
	return
}

func (k KEM) Encapsulate(key []byte) (hidden, shared []byte, err error) {
	hidden, shared = k.buffer(C.ELLIG_HIDDEN_CIPHERTEXT), k.buffer(C.ELLIG_SHARED_SECRET)
	err = check(C.ellig_encapsulate(k.context, data(hidden), size(hidden), data(shared), size(shared),
		data(key), size(key), nil))
	return
}

func (k KEM) Decapsulate(secret, hidden []byte) (shared []byte, err error) {
	shared = k.buffer(C.ELLIG_SHARED_SECRET)
	err = check(C.ellig_decapsulate(k.context, data(shared), size(shared), data(secret), size(secret),
		data(hidden), size(hidden), nil))
	return
}

var (
	bridgeSecret = make([]byte, 32) // which the client and the server share beforehand
	hour         = []byte(time.Now().UTC().Format("2006010215\n"))
	errWrongTag  = errors.New("wrong tag")
)

func tag(label string, parts ...[]byte) []byte {
	mac := hmac.New(sha256.New, bridgeSecret)
	mac.Write([]byte(label + "\n"))
	for _, part := range parts {
		mac.Write(part)
	}
	return mac.Sum(nil)
}

func splitTag(message []byte) (body, itsTag []byte) {
	at := max(0, len(message)-sha256.Size)
	return message[:at], message[at:]
}

func clientStart(xwing KEM) (secret, hello []byte, err error) {
	secret, hiddenKey, err := xwing.Keygen()
	return secret, append(hiddenKey, tag("hello", hour, hiddenKey)...), err
}

// After an error, the server must stay silent.
func serverAnswer(xwing KEM, hello []byte) (session, reply []byte, err error) {
	hiddenKey, itsTag := splitTag(hello)
	if !hmac.Equal(itsTag, tag("hello", hour, hiddenKey)) {
		return nil, nil, errWrongTag
	}
	key, err := xwing.Decode(hiddenKey)
	if err != nil {
		return nil, nil, err
	}
	hiddenCiphertext, shared, err := xwing.Encapsulate(key)
	if err != nil {
		return nil, nil, err
	}
	defer clear(shared)
	reply = append(hiddenCiphertext, tag("reply", hello, hiddenCiphertext, shared)...)
	// The key depends on the hidden strings themselves, so nobody can swap one for another hiding of the same value.
	return tag("key", hello, reply, shared), reply, nil
}

func clientFinish(xwing KEM, secret, hello, reply []byte) (session []byte, err error) {
	hiddenCiphertext, itsTag := splitTag(reply)
	shared, err := xwing.Decapsulate(secret, hiddenCiphertext)
	if err != nil {
		return nil, err
	}
	defer clear(shared)
	if !hmac.Equal(itsTag, tag("reply", hello, hiddenCiphertext, shared)) {
		return nil, errWrongTag
	}
	return tag("key", hello, reply, shared), nil
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	_, err := rand.Read(bridgeSecret)
	must(err)
	client, err := NewKEM("xwing")
	must(err)
	defer client.Close()
	server, err := NewKEM("xwing")
	must(err)
	defer server.Close()

	secret, hello, err := clientStart(client)
	must(err)
	serverSession, reply, err := serverAnswer(server, hello)
	must(err)
	clientSession, err := clientFinish(client, secret, hello, reply)
	must(err)
	clear(secret)
	if !hmac.Equal(clientSession, serverSession) {
		log.Fatal("the handshake failed")
	}
	fmt.Println("the client and the server have the same key")

	hello[0] ^= 1
	if _, _, err := serverAnswer(server, hello); err == nil {
		log.Fatal("a probe got an answer")
	}
	fmt.Println("a probe gets no answer")
}
