/* The hidden hybrid handshake of ellig-hiding(7). Both messages look random, and only a client that knows the bridge
 * secret gets an answer. That page also says what a real program must add, such as padding and a check for replays.
 *
 *     cc handshake.c $(pkg-config --cflags --libs ellig libsodium)
 */
#include <ellig.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIZE = 32, KEY_SIZE = 1216, HIDDEN_KEY_SIZE = 1248, HIDDEN_CIPHERTEXT_SIZE = 1600 };

struct hello {
  uint8_t hidden_key[HIDDEN_KEY_SIZE], tag[SIZE];
};
struct reply {
  uint8_t hidden_ciphertext[HIDDEN_CIPHERTEXT_SIZE], tag[SIZE];
};
struct part {
  const void* data;
  size_t size;
};

static uint8_t bridge_secret[SIZE]; /* which the client and the server share beforehand */
static char hour[sizeof "YYYYMMDDHH\n"];

static void check(int status) {
  if (status == ELLIG_OK) return;
  fprintf(stderr, "handshake: %s\n", ellig_strerror(status));
  exit(EXIT_FAILURE);
}

/* HMAC-SHA-256, under the bridge secret, of a label and then three parts. */
static void tag(uint8_t out[SIZE], const char* label, struct part first, struct part second, struct part third) {
  const struct part parts[] = {{label, strlen(label)}, first, second, third};
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, bridge_secret, SIZE);
  for (size_t i = 0; i < 4; ++i) crypto_auth_hmacsha256_update(&state, parts[i].data, parts[i].size);
  crypto_auth_hmacsha256_final(&state, out);
  sodium_memzero(&state, sizeof state);
}

static void hello_tag(uint8_t out[SIZE], const struct hello* hello) {
  tag(out, "hello\n", (struct part){hour, strlen(hour)}, (struct part){hello->hidden_key, HIDDEN_KEY_SIZE},
      (struct part){"", 0});
}

static void reply_tag(uint8_t out[SIZE], const struct hello* hello, const struct reply* reply, const uint8_t* shared) {
  tag(out, "reply\n", (struct part){hello, sizeof *hello},
      (struct part){reply->hidden_ciphertext, HIDDEN_CIPHERTEXT_SIZE}, (struct part){shared, SIZE});
}

/* The key depends on the hidden strings themselves, so nobody can swap one for another hiding of the same value. */
static void session_key(uint8_t out[SIZE], const struct hello* hello, const struct reply* reply,
                        const uint8_t* shared) {
  tag(out, "key\n", (struct part){hello, sizeof *hello}, (struct part){reply, sizeof *reply},
      (struct part){shared, SIZE});
}

static void client_start(ellig_context* xwing, uint8_t secret[SIZE], struct hello* hello) {
  uint8_t key[KEY_SIZE];
  check(ellig_keygen(xwing, secret, SIZE, key, sizeof key, hello->hidden_key, sizeof hello->hidden_key));
  hello_tag(hello->tag, hello);
}

/* Returns 0 if the server must stay silent. */
static int server_answer(ellig_context* xwing, uint8_t session[SIZE], struct reply* reply, const struct hello* hello) {
  uint8_t expected[SIZE], key[KEY_SIZE], shared[SIZE];
  hello_tag(expected, hello);
  if (sodium_memcmp(expected, hello->tag, SIZE) != 0) return 0;
  if (ellig_decode(xwing, key, sizeof key, hello->hidden_key, sizeof hello->hidden_key, NULL) != ELLIG_OK) return 0;
  check(ellig_encapsulate(xwing, reply->hidden_ciphertext, sizeof reply->hidden_ciphertext, shared, sizeof shared, key,
                          sizeof key, NULL));
  reply_tag(reply->tag, hello, reply, shared);
  session_key(session, hello, reply, shared);
  sodium_memzero(shared, sizeof shared);
  return 1;
}

/* Returns 0 if the reply is not the server's. */
static int client_finish(ellig_context* xwing, uint8_t session[SIZE], const uint8_t secret[SIZE],
                         const struct hello* hello, const struct reply* reply) {
  uint8_t expected[SIZE], shared[SIZE];
  check(ellig_decapsulate(xwing, shared, sizeof shared, secret, SIZE, reply->hidden_ciphertext,
                          sizeof reply->hidden_ciphertext, NULL));
  reply_tag(expected, hello, reply, shared);
  const int is_authentic = sodium_memcmp(expected, reply->tag, SIZE) == 0;
  if (is_authentic) session_key(session, hello, reply, shared);
  sodium_memzero(shared, sizeof shared);
  return is_authentic;
}

int main(void) {
  ellig_context *client = ellig_create("xwing"), *server = ellig_create("xwing");
  if (sodium_init() < 0 || client == NULL || server == NULL) return EXIT_FAILURE;
  randombytes_buf(bridge_secret, sizeof bridge_secret);
  const time_t now = time(NULL);
  strftime(hour, sizeof hour, "%Y%m%d%H\n", gmtime(&now));

  uint8_t secret[SIZE], client_session[SIZE], server_session[SIZE];
  struct hello hello;
  struct reply reply;
  client_start(client, secret, &hello);
  const int agree = server_answer(server, server_session, &reply, &hello) &&
                    client_finish(client, client_session, secret, &hello, &reply) &&
                    sodium_memcmp(client_session, server_session, SIZE) == 0;
  sodium_memzero(secret, sizeof secret);
  puts(agree ? "the client and the server have the same key" : "the handshake failed");

  hello.hidden_key[0] ^= 1;
  const int answers_probe = server_answer(server, server_session, &reply, &hello);
  puts(answers_probe ? "a probe got an answer" : "a probe gets no answer");

  ellig_destroy(client); /* which also wipes its copy of the secret key */
  ellig_destroy(server);
  return agree && !answers_probe ? EXIT_SUCCESS : EXIT_FAILURE;
}
