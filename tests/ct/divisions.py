"""No kernel divides, even by a call, but the planted object does: divisions.py OBJDUMP PLANTED KERNEL..."""

import re
import subprocess
import sys

objdump, planted, *kernels = sys.argv[1:]
DIVISION = re.compile(r"\t(v?[isuf]?div|rem)[a-z.]*\s|__(aeabi_)?u?[il]?(div|mod)")


def dividing_functions(path: str) -> set[str]:
    command = [objdump, "--disassemble", "--reloc", "--demangle", "--no-show-raw-insn", path]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    functions = re.split(r"^[0-9a-f]+ <(.*)>:$", listing, flags=re.MULTILINE)[1:]
    assert functions, f"{path} has no code"
    return {name for name, code in zip(functions[::2], functions[1::2], strict=True) if DIVISION.search(code)}


assert kernels
assert dividing_functions(planted), "the planted division was not found"
sys.exit("\n".join(f"{kernel} divides in {name}" for kernel in kernels for name in dividing_functions(kernel)) or None)
