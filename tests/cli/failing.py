"""failing CALL[:ARGUMENT=VALUE] ERROR COMMAND...: runs a command for which one system call fails, by a seccomp filter.

The condition may also be ARGUMENT>VALUE or ARGUMENT&BITS. An ERROR of KILL kills the command at that call instead.
"""

import ctypes
import errno
import os
import re
import struct
import sys

# On x86-64, and then on ARMv8 and RISC-V.
NUMBERS = {
    "read": (0, 63),
    "write": (1, 64),
    "close": (3, 57),
    "pread64": (17, 67),
    "clone": (56, 220),
    "fsync": (74, 82),
    "link": (86, None),
    "fchown": (93, 55),
    "openat": (257, 56),
    "linkat": (265, 37),
    "renameat2": (316, 276),
    "getrandom": (318, 278),
    "clone3": (435, 435),
}
LOAD, RETURN, JUMPS = 0x20, 0x06, {"=": 0x15, ">": 0x25, "&": 0x45}
ALLOW, FAIL, KILL = 0x7FFF0000, 0x00050000, 0x80000000
PR_SET_NO_NEW_PRIVS, PR_SET_SECCOMP, FILTER_MODE = 38, 22, 2


def main():
    call, *condition = re.split("([:=>&])", sys.argv[1])
    tests = [(0, "=", NUMBERS[call][os.uname().machine != "x86_64"])]
    if condition:
        tests.append((16 + 8 * int(condition[1]), condition[2], int(condition[3], 0)))
    steps = []
    for index, (offset, comparison, value) in enumerate(tests):
        steps += [(LOAD, 0, 0, offset), (JUMPS[comparison], 0, 2 * (len(tests) - index) - 1, value)]
    steps += [(RETURN, 0, 0, KILL if sys.argv[2] == "KILL" else FAIL | getattr(errno, sys.argv[2]))]
    steps += [(RETURN, 0, 0, ALLOW)]

    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl = ctypes.CDLL(None).prctl
    assert prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0
    assert (
        prctl(PR_SET_SECCOMP, ctypes.c_ulong(FILTER_MODE), struct.pack("HP", len(steps), ctypes.addressof(code))) == 0
    )
    os.execvp(sys.argv[3], sys.argv[3:])


if __name__ == "__main__":
    main()
