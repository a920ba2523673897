"""The declarations of ellig.h. ctypes releases the GIL during each call."""

import ctypes
import enum
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

library = ctypes.CDLL(str(Path(__file__).with_name("libellig.so")), use_errno=True)

BUFFER: list[type] = [c_char_p, c_size_t]
MESSAGES: list[type] = [*BUFFER, c_void_p, c_size_t]
STATUSES: list[type] = [c_void_p]
OPERATIONS = {
    "keygen": BUFFER * 3,
    **dict.fromkeys(["pubkey", "encode", "decode", "encode_bare", "decode_bare"], BUFFER * 2 + STATUSES),
    **dict.fromkeys(["derive", "derive_bare", "encapsulate", "decapsulate"], BUFFER * 3 + STATUSES),
    "hash_to_curve": BUFFER + MESSAGES + BUFFER,
    "sign": BUFFER * 2 + MESSAGES + [c_uint],
    "verify": BUFFER * 2 + MESSAGES + [c_uint] + STATUSES,
}
for name, parameters in OPERATIONS.items():
    getattr(library, f"ellig_{name}").argtypes = [c_void_p, *parameters]

library.ellig_create_with_kernel.argtypes, library.ellig_create_with_kernel.restype = [c_char_p, c_char_p], c_void_p
library.ellig_destroy.argtypes, library.ellig_destroy.restype = [c_void_p], None
library.ellig_size.argtypes, library.ellig_size.restype = [c_void_p, c_int], c_size_t
library.ellig_suite_name.argtypes, library.ellig_suite_name.restype = [c_size_t], c_char_p
library.ellig_strerror.restype = library.ellig_version.restype = c_char_p

HIDDEN, PREHASH, NO_PREHASH = 1, 2, 4
ERROR_LENGTH, ERROR_UNSUPPORTED, ERROR_SYSTEM = -2, -3, -4


class Record(enum.IntEnum):
    """The kinds of record whose sizes `Suite.size` gives."""

    SECRET_KEY = 0
    PUBLIC_KEY = 1
    HIDDEN_KEY = 2
    SHORT_HIDDEN_KEY = 3
    SHARED_SECRET = 4
    SIGNATURE = 5
    HIDDEN_SIGNATURE = 6
    CIPHERTEXT = 7
    HIDDEN_CIPHERTEXT = 8
    BARE_POINT = 9
    BARE_ENCODING = 10
    BARE_SHARED_SECRET = 11


class Context:
    """Owns an ellig_context, and destroys it when the last reference goes."""

    def __init__(self, suite: str, kernel: str | None) -> None:
        self._destroy = library.ellig_destroy  # the module may be gone by the time that __del__ runs
        self.pointer = library.ellig_create_with_kernel(suite.encode(), kernel.encode() if kernel else None)

    def __del__(self) -> None:
        self._destroy(getattr(self, "pointer", None))
