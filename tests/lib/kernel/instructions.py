"""Dispatch tests every feature that a kernel's code uses: instructions.py OBJDUMP AS REGISTRY KERNEL...

The features are read from the registry that dispatch runs on. The assembler, told of those alone, must accept every
instruction of the kernel's object file.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

objdump, assembler, registry, *kernels = sys.argv[1:]


def instructions(kernel: str) -> set[str]:
    command = [objdump, "--disassemble", "--no-show-raw-insn", "--no-addresses", kernel]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    lines = {line.split("#")[0].strip() for line in listing.splitlines() if line.startswith("\t")}
    # Jumps to labels and padding are left out, and so are the marks of -fcf-protection, which older CPUs ignore.
    return {line.removeprefix("notrack ") for line in lines if not re.search(r"<|nop|^endbr64|^\.\.\.", line)}


def complaints(code: set[str], features: list[str]) -> list[str]:
    command = [assembler, "-march=" + "+".join(["generic64", *features]).replace("vbmi2", "_vbmi2"), "-o", os.devnull]
    done = subprocess.run(command, input="\n".join(code) + "\n", stderr=subprocess.PIPE, text=True)
    return sorted({line.split(": ", 1)[-1] for line in done.stderr.splitlines()}) if done.returncode else []


def main() -> None:
    entries = re.findall(r'"([^"]*)", \w+}, ellig_(\w+)}', Path(registry).read_text())
    tested = {symbol: features.split() for features, symbol in entries}
    objects = {Path(kernel).stem: kernel for kernel in kernels}
    faults = []
    for symbol, features in tested.items():
        if not features:
            continue
        code = instructions(objects[symbol])
        faults += [f"{symbol}: {complaint}" for complaint in complaints(code, features)]
        if not complaints(code, ["avx"]):
            faults.append(f"{symbol} passes without its features, so this test shows nothing")
    assert any(tested.values())
    sys.exit("\n".join(faults) or None)


main()
