"""Public keys, signatures and ciphertexts that cannot be told from random bytes.

    curve = ellig.Suite("curve25519")
    a, b = curve.keygen(size=32), curve.keygen(size=32)
    assert curve.derive(a.secret, curve.decode(b.hidden)) == curve.derive(b.secret, curve.decode(a.hidden))

Each method is the C function of the same name, which ellig(3) describes. Its twin that ends in `_many` takes a batch,
which is several times as fast. Python cannot wipe `bytes`, so secrets stay in memory until it is reused.
"""

import ctypes
import errno
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _library
from ._library import Context, Record, library

__all__ = ["Encapsulation", "Error", "KeyPair", "Record", "RecordError", "Suite", "UsageError", "suites"]
__version__: str = library.ellig_version().decode()


class Error(Exception):
    """The base of this package's exceptions. It is raised itself if a kernel fails its self-test."""


class UsageError(Error, ValueError):
    """An argument has the wrong length, or the suite does not exist or lacks the operation."""


class RecordError(Error, ValueError):
    """A key, a secret or a signature was refused.

    `failures` gives the cause for each index that failed. `results` holds the batch's results, with None at those.
    """

    def __init__(self, message: str, failures: dict[int, str] | None = None, results: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.failures = failures or {}
        self.results = list(results)


@dataclass(frozen=True)
class KeyPair:
    secret: bytes = field(repr=False)
    key: bytes
    hidden: bytes


@dataclass(frozen=True)
class Encapsulation:
    ciphertext: bytes
    shared: bytes = field(repr=False)


def suites() -> list[str]:
    """The names of the suites in this build."""
    return [name.decode() for name in itertools.takewhile(bool, map(library.ellig_suite_name, itertools.count()))]


def _describe(status: int) -> str:
    return str(library.ellig_strerror(status).decode())


def _buffer(records: Sequence[bytes]) -> list[Any]:
    """The records of a batch as C's pointer and length. They must all be as long, or C would cut them elsewhere."""
    joined = b"".join(records)
    if len({len(record) for record in records}) > 1:
        raise UsageError("the records of a batch must all have the same length")
    return [joined, len(joined)]


def _messages(messages: Sequence[bytes]) -> list[Any]:
    joined = b"".join(messages)
    return [joined, len(joined), (ctypes.c_size_t * len(messages))(*map(len, messages)), len(messages)]


def _flags(hidden: bool, prehash: bool | None) -> int:
    return (_library.HIDDEN if hidden else 0) | {None: 0, True: _library.PREHASH, False: _library.NO_PREHASH}[prehash]


class Suite:
    """A curve or a KEM. Threads may share one, and a child may go on using it after a fork."""

    def __init__(self, name: str, kernel: str | None = None) -> None:
        self.name, self._kernel = name, kernel
        # A context serves one thread at a time, so each call takes one from this list and then puts it back.
        self._idle = [self._new_context()]
        self._sizes = [int(library.ellig_size(self._idle[0].pointer, record)) for record in Record]

    def __repr__(self) -> str:
        return f"ellig.Suite({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, such as multiprocessing makes, must not share the pointers of the contexts."""
        return Suite, (self.name, self._kernel)

    def size(self, record: Record) -> int:
        """The bytes in one record of this kind, or 0 if the suite has none."""
        return self._sizes[record]

    def keygen(self, size: int | None = None) -> KeyPair:
        """Makes a key pair and its hidden key. Ask for `size=32` only if the key is shown in that form alone."""
        return self.keygen_many(1, size)[0]

    def pubkey(self, secret: bytes) -> bytes:
        return self.pubkey_many([secret])[0]

    def encode(self, key: bytes) -> bytes:
        """Hides a public key as a fresh string. Anyone can decode it."""
        return self.encode_many([key])[0]

    def decode(self, hidden: bytes) -> bytes:
        return self.decode_many([hidden])[0]

    def derive(self, secret: bytes, peer: bytes) -> bytes:
        """The secret that is shared with a public key. Pass it through a key derivation function before use."""
        return self.derive_many(secret, [peer])[0]

    def encode_bare(self, point: bytes) -> bytes:
        """The inverse of the bare map. It does not hide public keys: use `encode` for those."""
        return self.encode_bare_many([point])[0]

    def decode_bare(self, hidden: bytes) -> bytes:
        return self.decode_bare_many([hidden])[0]

    def derive_bare(self, secret: bytes, peer: bytes) -> bytes:
        return self.derive_bare_many(secret, [peer])[0]

    def encapsulate(self, key: bytes, *, hidden: bool = True) -> Encapsulation:
        return self.encapsulate_many([key], hidden=hidden)[0]

    def decapsulate(self, secret: bytes, ciphertext: bytes) -> bytes:
        """A wrong key or a damaged ciphertext gives an unrelated secret, and no exception."""
        return self.decapsulate_many(secret, [ciphertext])[0]

    def hash_to_curve(self, message: bytes, tag: bytes | None = None) -> bytes:
        return self.hash_to_curve_many([message], tag)[0]

    def sign(self, secret: bytes, message: bytes, *, hidden: bool = False, prehash: bool | None = None) -> bytes:
        return self.sign_many(secret, [message], hidden=hidden, prehash=prehash)[0]

    def verify(
        self, key: bytes, signature: bytes, message: bytes, *, hidden: bool = False, prehash: bool | None = None
    ) -> None:
        """Raises RecordError unless the signature is good."""
        self.verify_many([key], [signature], [message], hidden=hidden, prehash=prehash)

    # Batches. Where the type allows it, one key serves the whole batch.

    def keygen_many(self, count: int, size: int | None = None) -> list[KeyPair]:
        allowed = sorted({self.size(Record.SHORT_HIDDEN_KEY), self.size(Record.HIDDEN_KEY)})
        if size is not None and size not in allowed:
            raise UsageError(f"a hidden key on {self.name} has {' or '.join(map(str, allowed))} bytes")
        if count < 0:
            raise UsageError("the count must not be negative")
        sizes = [self.size(Record.SECRET_KEY), self.size(Record.PUBLIC_KEY), size or self.size(Record.HIDDEN_KEY)]
        return self._call("keygen", count, sizes, [], has_statuses=False, make=KeyPair)

    def pubkey_many(self, secrets: Sequence[bytes]) -> list[bytes]:
        return self._map("pubkey", Record.PUBLIC_KEY, secrets)

    def encode_many(self, keys: Sequence[bytes]) -> list[bytes]:
        return self._map("encode", Record.HIDDEN_KEY, keys)

    def decode_many(self, hidden: Sequence[bytes]) -> list[bytes]:
        return self._map("decode", Record.PUBLIC_KEY, hidden)

    def derive_many(self, secrets: bytes | Sequence[bytes], peers: Sequence[bytes]) -> list[bytes]:
        return self._map("derive", Record.SHARED_SECRET, peers, self._keys(secrets, Record.SECRET_KEY, len(peers)))

    def encode_bare_many(self, points: Sequence[bytes]) -> list[bytes]:
        return self._map("encode_bare", Record.BARE_ENCODING, points)

    def decode_bare_many(self, hidden: Sequence[bytes]) -> list[bytes]:
        return self._map("decode_bare", Record.BARE_POINT, hidden)

    def derive_bare_many(self, secrets: bytes | Sequence[bytes], peers: Sequence[bytes]) -> list[bytes]:
        own = self._keys(secrets, Record.SECRET_KEY, len(peers))
        return self._map("derive_bare", Record.BARE_SHARED_SECRET, peers, own)

    def encapsulate_many(self, keys: Sequence[bytes], *, hidden: bool = True) -> list[Encapsulation]:
        sizes = [self.size(Record.HIDDEN_CIPHERTEXT if hidden else Record.CIPHERTEXT), self.size(Record.SHARED_SECRET)]
        return self._call("encapsulate", len(keys), sizes, _buffer(keys), make=Encapsulation)

    def decapsulate_many(self, secrets: bytes | Sequence[bytes], ciphertexts: Sequence[bytes]) -> list[bytes]:
        own = self._keys(secrets, Record.SECRET_KEY, len(ciphertexts))
        return self._map("decapsulate", Record.SHARED_SECRET, ciphertexts, own)

    def hash_to_curve_many(self, messages: Sequence[bytes], tag: bytes | None = None) -> list[bytes]:
        inputs = _messages(messages) + ([None, 0] if tag is None else _buffer([tag]))
        return self._call("hash_to_curve", len(messages), [self.size(Record.PUBLIC_KEY)], inputs, has_statuses=False)

    def sign_many(
        self, secret: bytes, messages: Sequence[bytes], *, hidden: bool = False, prehash: bool | None = None
    ) -> list[bytes]:
        size = self.size(Record.HIDDEN_SIGNATURE if hidden else Record.SIGNATURE)
        inputs = [*_buffer([secret]), *_messages(messages), _flags(hidden, prehash)]
        return self._call("sign", len(messages), [size], inputs, has_statuses=False)

    def verify_many(
        self,
        keys: bytes | Sequence[bytes],
        signatures: Sequence[bytes],
        messages: Sequence[bytes],
        *,
        hidden: bool = False,
        prehash: bool | None = None,
    ) -> None:
        """Raises RecordError unless every signature is good."""
        if len(signatures) != len(messages):
            raise UsageError("there must be one signature for each message")
        signers = self._keys(keys, Record.PUBLIC_KEY, len(messages))
        inputs = [*signers, *_buffer(signatures), *_messages(messages), _flags(hidden, prehash)]
        self._call("verify", len(messages), [], inputs, make=lambda: True)

    def _new_context(self) -> Context:
        context = Context(self.name, self._kernel)
        if context.pointer and "\0" not in self.name:
            return context
        if not context.pointer and ctypes.get_errno() == errno.ENOMEM:
            raise MemoryError
        if not context.pointer and ctypes.get_errno() == errno.ENOTSUP:
            raise UsageError(f"the kernel {self._kernel!r} does not run on this machine")
        raise UsageError(f"there is no suite {self.name!r}; this build has {', '.join(suites())}")

    def _keys(self, keys: bytes | Sequence[bytes], record: Record, count: int) -> list[Any]:
        """One key for the batch, or one for each record. C tells them apart by length alone, so it must be right."""
        what = record.name.lower().replace("_", " ")
        if isinstance(keys, bytes | bytearray | memoryview):
            if len(keys) != self.size(record):
                raise UsageError(f"a {what} on {self.name} has {self.size(record)} bytes, not {len(keys)}")
            return _buffer([bytes(keys)])
        joined = _buffer(keys)
        if len(keys) != count or (count > 1 and joined[1] == self.size(record)):
            raise UsageError(f"there must be one whole {what} for each record")
        return joined

    def _map(self, name: str, result: Record, records: Sequence[bytes], secrets: Sequence[Any] = ()) -> list[bytes]:
        return self._call(name, len(records), [self.size(result)], [*secrets, *_buffer(records)])

    def _call(
        self, name: str, count: int, sizes: list[int], inputs: list[Any], has_statuses: bool = True, make: Any = bytes
    ) -> list[Any]:
        """Calls ellig_NAME with an output buffer for each of `sizes`, and returns make(*outputs) for each record."""
        if count == 0:
            return []
        outputs = [ctypes.create_string_buffer(count * size) for size in sizes]
        statuses = (ctypes.c_int * count)()
        arguments = [each for output in outputs for each in (output, len(output))] + inputs + [statuses] * has_statuses
        try:
            context = self._idle.pop()
        except IndexError:
            context = self._new_context()
        status = getattr(library, f"ellig_{name}")(context.pointer, *arguments)
        self._idle.append(context)

        if status == _library.ERROR_SYSTEM:
            raise MemoryError
        if status < 0:
            is_usage = status in (_library.ERROR_LENGTH, _library.ERROR_UNSUPPORTED)
            raise (UsageError if is_usage else Error)(f"{name} on {self.name}: {_describe(status)}")
        columns = [(output.raw, size) for output, size in zip(outputs, sizes, strict=True)]
        results = [make(*(raw[i * size : (i + 1) * size] for raw, size in columns)) for i in range(count)]
        if status == 0:
            return results
        each = statuses if has_statuses else [status] * count
        failures = {i: _describe(cause) for i, cause in enumerate(each) if cause != 0}
        place = f", record {min(failures)}" if count > 1 else ""
        kept = [None if i in failures else result for i, result in enumerate(results)]
        raise RecordError(f"{name} on {self.name}{place}: {_describe(status)}", failures, kept)
