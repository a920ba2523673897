/* libellig: public keys, signatures and ciphertexts that cannot be told from random bytes.
 *
 *     ellig_context *e = ellig_create("curve25519");
 *     uint8_t secret[32], key[32], hidden[32], back[32];
 *     int status = ellig_keygen(e, secret, sizeof secret, key, sizeof key, hidden, sizeof hidden);
 *     status = ellig_decode(e, back, sizeof back, hidden, sizeof hidden, NULL);
 *     ellig_destroy(e);
 *
 * Build with `cc app.c $(pkg-config --cflags --libs ellig)`. Read ellig-hiding(7) before designing a protocol.
 *
 * Buffers. Outputs come first, and each buffer is followed by its length in bytes, which must be exact. Inputs may
 * overlap outputs. A batch is simply longer buffers, with the records back to back; it has at least one record.
 *
 * Results. A function returns ELLIG_OK only if every record succeeded. If a record fails, its output is zeros, the
 * other records are still computed, and the function returns the first failure. `statuses` is NULL, or has room for
 * one status for each record.
 *
 * Threads. A context serves one thread at a time, and any number of contexts may run at once. Every call works on a
 * thread with 256 KiB of stack. A child may go on using a context after fork, and will not repeat its parent's keys.
 */
#ifndef ELLIG_H
#define ELLIG_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define ELLIG_CHECK_RESULT __attribute__((warn_unused_result))
#else
#define ELLIG_CHECK_RESULT
#endif

enum ellig_status {
  ELLIG_OK = 0,

  /* A record failed. */
  ELLIG_NOT_CANONICAL = 1,    /* a coordinate is not reduced, or a spare bit is set */
  ELLIG_NOT_ON_CURVE = 2,     /* the bytes are not a point of the curve */
  ELLIG_IDENTITY = 3,         /* the point is the identity */
  ELLIG_LOW_ORDER = 4,        /* the point has low order, or an exchange gave zeros */
  ELLIG_MIXED_ORDER = 5,      /* the point is outside the subgroup of prime order */
  ELLIG_NO_BARE_ENCODING = 6, /* as for about half of all points */
  ELLIG_BAD_SECRET = 7,       /* the secret key is zero, or not below the group's order */
  ELLIG_BAD_SIGNATURE = 8,    /* the signature does not verify */
  ELLIG_BAD_PREFIX = 9,       /* the first byte of a SEC 1 point does not go with its size */
  ELLIG_NOT_HIDDEN = 10,      /* a KEM's plain key was given as a hidden one */
  ELLIG_BAD_MODULUS = 11,     /* an ML-KEM key fails the modulus check of FIPS 203 */
  ELLIG_NOT_CIPHERTEXT = 12,  /* a public key was given as a ciphertext */

  /* The call was wrong, and wrote nothing, not even statuses. */
  ELLIG_ERROR_NULL = -1,        /* a pointer that is needed is NULL */
  ELLIG_ERROR_LENGTH = -2,      /* a length does not fit the suite, or the other lengths */
  ELLIG_ERROR_UNSUPPORTED = -3, /* the suite lacks this operation, or these flags */

  /* The machine failed. Every output is zeros, and every status is this one. */
  ELLIG_ERROR_SYSTEM = -4,   /* there is not enough memory */
  ELLIG_ERROR_SELF_TEST = -5 /* the kernel got known answers wrong; each operation is tried before its first result */
};

/* A sentence that describes a status. Like every string from this library, it is constant and must not be freed. */
const char* ellig_strerror(int status);

/* The library's version, such as "0.4.0". */
const char* ellig_version(void);

/* Contexts */

typedef struct ellig_context ellig_context;

/* The name of each suite in this build, counting from 0, and NULL after the last. A full build has curve25519,
 * ed25519, curve1174, gls254, secp256k1, p256, bn254-g1, bn254-g2, and the KEMs mlkem768, mlkem1024 and xwing. */
const char* ellig_suite_name(size_t index);

/* Makes a context for one suite. On failure, returns NULL and sets errno to EINVAL (no such suite) or ENOMEM. */
ELLIG_CHECK_RESULT ellig_context* ellig_create(const char* suite);

/* The same, on a kernel that `ellig info --kernels` lists, such as "portable", or on the fastest if `kernel` is NULL.
 * If that kernel does not run here, errno is ENOTSUP. */
ELLIG_CHECK_RESULT ellig_context* ellig_create_with_kernel(const char* suite, const char* kernel);

/* Wipes and frees a context; NULL is allowed. Until then, the context may hold a copy of the last secret key that it
 * used, which speeds up the next call with that key. */
void ellig_destroy(ellig_context* context);

enum ellig_record {
  ELLIG_SECRET_KEY = 0,
  ELLIG_PUBLIC_KEY = 1,
  ELLIG_HIDDEN_KEY = 2,       /* which any public key has */
  ELLIG_SHORT_HIDDEN_KEY = 3, /* the shortest that ellig_keygen makes; on some suites it is the same */
  ELLIG_SHARED_SECRET = 4,
  ELLIG_SIGNATURE = 5,
  ELLIG_HIDDEN_SIGNATURE = 6,
  ELLIG_CIPHERTEXT = 7,
  ELLIG_HIDDEN_CIPHERTEXT = 8,
  ELLIG_BARE_POINT = 9,
  ELLIG_BARE_ENCODING = 10,
  ELLIG_BARE_SHARED_SECRET = 11
};

/* The size in bytes of one record of a kind from that list, or 0 if the suite has none. */
size_t ellig_size(const ellig_context* context, int record);

/* Keys
 *
 * Public keys are written in the size ELLIG_PUBLIC_KEY. As inputs they may also be uncompressed (65 bytes on secp256k1
 * and p256, 64 on gls254) or x-only (32 bytes on secp256k1), and their length says which. */

/* Makes key pairs, and a hidden key for each. `hidden_len` chooses the size of those: ELLIG_SHORT_HIDDEN_KEY for a key
 * that is shown once, in that form alone, or ELLIG_HIDDEN_KEY for one that may also be shown plain or encoded again. */
ELLIG_CHECK_RESULT int ellig_keygen(ellig_context* context, uint8_t* secrets, size_t secrets_len, uint8_t* keys,
                                    size_t keys_len, uint8_t* hidden, size_t hidden_len);

/* Computes the public key of each secret key. */
ELLIG_CHECK_RESULT int ellig_pubkey(ellig_context* context, uint8_t* keys, size_t keys_len, const uint8_t* secrets,
                                    size_t secrets_len, int* statuses);

/* Hides each public key as a fresh string of the size ELLIG_HIDDEN_KEY. Anyone can decode it. */
ELLIG_CHECK_RESULT int ellig_encode(ellig_context* context, uint8_t* hidden, size_t hidden_len, const uint8_t* keys,
                                    size_t keys_len, int* statuses);

/* Turns hidden keys of either size back into public keys. On a curve every string decodes, so this authenticates
 * nothing. A KEM refuses only a string that is a plain key already. */
ELLIG_CHECK_RESULT int ellig_decode(ellig_context* context, uint8_t* keys, size_t keys_len, const uint8_t* hidden,
                                    size_t hidden_len, int* statuses);

/* Key exchange, on the curves */

/* Computes the secret that is shared with each peer's public key. `secrets` holds one secret key for all the peers, or
 * one for each. The result is not uniform: pass it through a key derivation function, with both hidden keys. */
ELLIG_CHECK_RESULT int ellig_derive(ellig_context* context, uint8_t* shared, size_t shared_len, const uint8_t* secrets,
                                    size_t secrets_len, const uint8_t* peers, size_t peers_len, int* statuses);

/* The bare map, for working with obfs4, Monocypher and I2P: on curve25519, ed25519, curve1174 and gls254 */

/* Maps each hidden key to its point of the whole curve, of the size ELLIG_BARE_POINT. */
ELLIG_CHECK_RESULT int ellig_decode_bare(ellig_context* context, uint8_t* points, size_t points_len,
                                         const uint8_t* hidden, size_t hidden_len, int* statuses);

/* The inverse, to strings of the size ELLIG_BARE_ENCODING. They look random only if the points are uniform on the whole
 * curve, which public keys are not, and never on gls254. To hide public keys, use ellig_encode. */
ELLIG_CHECK_RESULT int ellig_encode_bare(ellig_context* context, uint8_t* hidden, size_t hidden_len,
                                         const uint8_t* points, size_t points_len, int* statuses);

/* As ellig_derive, with results of the size ELLIG_BARE_SHARED_SECRET. On curve25519 this is X25519 exactly: it takes
 * any point, and refuses only a result of zeros. On gls254 it gives the shared point, not hashed. */
ELLIG_CHECK_RESULT int ellig_derive_bare(ellig_context* context, uint8_t* shared, size_t shared_len,
                                         const uint8_t* secrets, size_t secrets_len, const uint8_t* peers,
                                         size_t peers_len, int* statuses);

/* Key encapsulation, on the KEMs */

/* Makes a fresh shared secret for each public key, and the ciphertext that carries it. `ciphertexts_len` chooses
 * between ELLIG_HIDDEN_CIPHERTEXT and the standard ELLIG_CIPHERTEXT, which does not look random. */
ELLIG_CHECK_RESULT int ellig_encapsulate(ellig_context* context, uint8_t* ciphertexts, size_t ciphertexts_len,
                                         uint8_t* shared, size_t shared_len, const uint8_t* keys, size_t keys_len,
                                         int* statuses);

/* Recovers the shared secret of each ciphertext, of either size. `secrets` holds one secret key for all, or one for
 * each. A wrong key or a damaged ciphertext gives an unrelated secret, and no error. */
ELLIG_CHECK_RESULT int ellig_decapsulate(ellig_context* context, uint8_t* shared, size_t shared_len,
                                         const uint8_t* secrets, size_t secrets_len, const uint8_t* ciphertexts,
                                         size_t ciphertexts_len, int* statuses);

/* Messages, on the curves
 *
 * For one message, pass NULL and 1 as `message_lens` and `count`. In a batch, `messages` holds `count` messages back to
 * back, and `message_lens` holds the length of each. `messages` may be NULL if `messages_len` is 0. */

/* Hashes each message to a point of the size ELLIG_PUBLIC_KEY, by RFC 9380 where that has a suite for the curve. `tag`
 * is your protocol's domain separation tag, which must not be empty; NULL and 0 choose the program's default. */
ELLIG_CHECK_RESULT int ellig_hash_to_curve(ellig_context* context, uint8_t* points, size_t points_len,
                                           const uint8_t* messages, size_t messages_len, const size_t* message_lens,
                                           size_t count, const uint8_t* tag, size_t tag_len);

/* With flags of 0, signatures are plain, and made as `ellig sign` makes them. The verifier must pass the same flags. */
enum ellig_signing_flag {
  ELLIG_HIDDEN = 1,    /* signatures look random, and have the size ELLIG_HIDDEN_SIGNATURE */
  ELLIG_PREHASH = 2,   /* sign the message's hash, as curve1174, gls254 and p256 do by default */
  ELLIG_NO_PREHASH = 4 /* sign the message itself, as the others do by default; not on p256 */
};

/* Signs each message with one secret key. The messages must not change during the call, which reads them twice. */
ELLIG_CHECK_RESULT int ellig_sign(ellig_context* context, uint8_t* signatures, size_t signatures_len,
                                  const uint8_t* secret, size_t secret_len, const uint8_t* messages,
                                  size_t messages_len, const size_t* message_lens, size_t count, unsigned flags);

/* Checks the signature of each message, and returns ELLIG_OK, which is 0, only if all are good. `keys` holds a public
 * key for each message, or one of the size ELLIG_PUBLIC_KEY for all. */
ELLIG_CHECK_RESULT int ellig_verify(ellig_context* context, const uint8_t* keys, size_t keys_len,
                                    const uint8_t* signatures, size_t signatures_len, const uint8_t* messages,
                                    size_t messages_len, const size_t* message_lens, size_t count, unsigned flags,
                                    int* statuses);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
