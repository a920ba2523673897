"""Runs calls on QEMU's Cortex-M4. ELLIG_CORTEX_M4 is the folder that `build` has filled."""

import os
import re
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(os.environ["ELLIG_CORTEX_M4"]).resolve()

# As in board.cpp
REQUEST = struct.Struct("<16sI32s" + "I2048s" * 4)
REPLY = struct.Struct("<IIB3x128s")

# Under -icount an instruction takes 2^SHIFT ns, and the board's timer ticks every 40.
SHIFT = 7


class Request(NamedTuple):
    name: str
    out_size: int = 0
    secret: bytes = b""
    key: bytes = b""
    signature: bytes = b""
    message: bytes = b""
    random: bytes = b""

    def packed(self) -> bytes:
        fields = (self.key, self.signature, self.message, self.random[::-1])
        sized = [part for field in fields for part in (len(field), field)]
        return REQUEST.pack(self.name.encode(), self.out_size, self.secret, *sized)


class Reply(NamedTuple):
    instructions: int
    stack: int
    status: int
    out: bytes


def run(curve: str, requests: Sequence[Request]) -> list[Reply]:
    assert requests
    command = ["qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-monitor", "none", "-serial", "none"]
    command += ["-semihosting", "-icount", f"shift={SHIFT},sleep=off", "-kernel", str(FOLDER / f"{curve}.elf")]
    with tempfile.TemporaryDirectory(prefix="ellig.") as folder:
        Path(folder, "requests").write_bytes(b"".join(request.packed() for request in requests))
        subprocess.run(command, cwd=folder, check=True, timeout=600)
        replies = REPLY.iter_unpack(Path(folder, "replies").read_bytes())
    return [
        Reply(round(ticks * 40 / 2**SHIFT), stack, status, out[: request.out_size])
        for request, (ticks, stack, status, out) in zip(requests, replies, strict=True)
    ]


def binutil(tool: str, *options: str, file: str) -> str:
    return subprocess.check_output([f"arm-none-eabi-{tool}", *options, str(FOLDER / file)], text=True)


class Disassembly:
    def __init__(self, curve: str) -> None:
        listing = binutil("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", file=f"{curve}.elf")
        functions = re.findall(r"^(\w+) <(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE)
        self.names = {int(address, 16): name for address, name, _ in functions}
        self.bodies = {int(address, 16): body for address, _, body in functions}

    def callees(self, address: int) -> set[int]:
        """What it branches to, and what it holds the address of."""
        targets = re.findall(r"\tb[\w.]*\t(\w+) <|\t\.word\t(\w+)", self.bodies[address])
        return {int(branch, 16) if branch else int(word, 16) - 1 for branch, word in targets} - {address}

    def roots(self, pattern: str) -> set[str]:
        """The functions that only a table names, and from which such an instruction can be reached."""
        callees = {address: self.callees(address) for address in self.bodies}
        found = {address for address, body in self.bodies.items() if re.search(pattern, body)}
        while callers := {address for address in callees if callees[address] & found} - found:
            found |= callers
        names = (self.names[address] for address in found.difference(*callees.values()))
        return {re.sub(r"^ellig::example::\(anonymous namespace\)::(\w+).*", r"\1", name) for name in names}
