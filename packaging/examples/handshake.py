"""The hidden hybrid handshake of ellig-hiding(7).

Both messages look random, and only a client that knows the bridge secret gets an answer. That page also says what a
real program must add, such as padding and a check for replays.
"""

import hmac
import secrets
import time

import ellig

XWING = ellig.Suite("xwing")
BRIDGE_SECRET = secrets.token_bytes(32)  # which the client and the server share beforehand
HOUR = time.strftime("%Y%m%d%H\n", time.gmtime()).encode()
TAG_SIZE = 32


def tag(label: bytes, *parts: bytes) -> bytes:
    return hmac.digest(BRIDGE_SECRET, b"".join([label, b"\n", *parts]), "sha256")


def client_start() -> tuple[bytes, bytes]:
    """Returns the secret key to keep, and the hello to send."""
    pair = XWING.keygen()
    return pair.secret, pair.hidden + tag(b"hello", HOUR, pair.hidden)


def server_answer(hello: bytes) -> tuple[bytes, bytes] | None:
    """Returns the session's key and the reply to send, or None if the server must stay silent."""
    hidden_key, its_tag = hello[:-TAG_SIZE], hello[-TAG_SIZE:]
    if not hmac.compare_digest(its_tag, tag(b"hello", HOUR, hidden_key)):
        return None
    try:
        made = XWING.encapsulate(XWING.decode(hidden_key))
    except (ellig.RecordError, ellig.UsageError):
        return None
    reply = made.ciphertext + tag(b"reply", hello, made.ciphertext, made.shared)
    # The key depends on the hidden strings themselves, so nobody can swap one for another hiding of the same value.
    return tag(b"key", hello, reply, made.shared), reply


def client_finish(secret: bytes, hello: bytes, reply: bytes) -> bytes:
    """Returns the session's key."""
    hidden_ciphertext, its_tag = reply[:-TAG_SIZE], reply[-TAG_SIZE:]
    shared = XWING.decapsulate(secret, hidden_ciphertext)
    if not hmac.compare_digest(its_tag, tag(b"reply", hello, hidden_ciphertext, shared)):
        raise ValueError("the reply is not the server's")
    return tag(b"key", hello, reply, shared)


def main() -> None:
    secret, hello = client_start()
    answer = server_answer(hello)
    if answer is None or client_finish(secret, hello, answer[1]) != answer[0]:
        raise SystemExit("the handshake failed")
    print("the client and the server have the same key")

    if server_answer(secrets.token_bytes(len(hello))) is not None:
        raise SystemExit("a probe got an answer")
    print("a probe gets no answer")


if __name__ == "__main__":
    main()
