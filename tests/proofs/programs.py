"""Builds and runs the programs in record/ and exhaustive/, for the curves and back ends that the library lists."""

import os
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

TOP = Path(__file__).resolve().parents[2]
PROCESSORS = {"avx2": "x86_64", "avx512": "x86_64", "pmull": "aarch64"}  # whose headers a back end's folder reads


@dataclass(frozen=True)
class Backend:
    name: str
    lanes: str
    words: tuple[str, ...]  # all that backends.cmake says of it

    @property
    def folder(self) -> str:
        return self.lanes.split("::")[0]

    @property
    def kind(self) -> str:
        """Prime, Binary or Ring."""
        return re.findall("[A-Z][a-z]+", self.lanes)[-2]

    @property
    def moduli(self) -> list[str]:
        """The names of the primes that it computes with. A binary curve borrows such a back end for its scalars."""
        curves = [curve for curve in CURVES if "OPTIONAL" not in self.words or self.name in CURVES[curve]]
        return [f"{curve}::Prime" for curve in curves if "prime" in CURVES[curve]] + [
            f"{curve}::Order" for curve in curves
        ]

    @property
    def flags(self) -> list[str]:
        """Those that decide its types. The recorders run none of its instructions, so any CPU will do."""
        header = self.words[self.words.index("HEADER") + 1] if "HEADER" in self.words else "lanes"
        flags = [f"-DELLIG_LANES={self.lanes}", f'-DELLIG_BACKEND_HEADER="backend/{self.folder}/{header}.hpp"']
        flags += [f"-m{feature}" for feature in ("pclmul", "vpclmulqdq") if feature in self.words]
        return flags + ["-U__SIZEOF_INT128__"] * ("${ELLIG_32_BITS}" in self.words)


def calls(path: str, function: str) -> list[list[str]]:
    """The arguments of each call in a CMake file, whatever processor it is for."""
    pattern = rf'^\s*{function}\(((?:"[^"]*"|[^)"])*)\)'
    return [call.split() for call in re.findall(pattern, (TOP / path).read_text(), re.MULTILINE)]


# For each curve, the kind of its field, and then its optional back ends.
CURVES = {curve: words for curve, *words in calls("lib/core/curves/list.cmake", "curve")}
BACKENDS = [
    Backend(words[0], words[words.index("LANES") + 1], tuple(words))
    for words in calls("lib/backend/backends.cmake", "backend")
]


@dataclass(frozen=True)
class Edit:
    path: str  # under lib/ or tests/, as it is included
    old: str
    new: str

    def write_copy(self, folder: Path) -> None:
        [original] = [path for top in ("lib", "tests") if (path := TOP / top / self.path).exists()]
        text = original.read_text()
        if text.count(self.old) != 1:
            raise ValueError(f"{original} should hold this once, for a fault to be planted: {self.old}")
        (folder / self.path).parent.mkdir(parents=True)
        (folder / self.path).write_text(text.replace(self.old, self.new))


def output_of(source: str, flags: list[str], backend: Backend | None = None, edit: Edit | None = None) -> str:
    """What the program prints. An edit is made to a copy, which hides the library's file."""
    processor = PROCESSORS.get(backend.folder if backend else "", platform.machine())
    is_foreign = processor != platform.machine()
    compiler = f"{processor}-linux-gnu-g++" if is_foreign else "g++"
    launcher = os.environ.get("CMAKE_CXX_COMPILER_LAUNCHER", "").split()
    with TemporaryDirectory() as folder:
        if edit:
            edit.write_copy(Path(folder))
        checks = [f"-I{folder}", "-w"] if edit else ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
        flags = ["-std=c++20", *checks, "-Wno-psabi", "-Ilib", "-Ilib/include", "-Ilib/core/include", "-Itests", *flags]
        run([*launcher, compiler, *flags, *(backend.flags if backend else []), "-c", source, "-o", f"{folder}/main.o"])
        run([compiler, f"{folder}/main.o", "-static" if is_foreign else "-lsodium", "-o", f"{folder}/main"])
        return run([f"qemu-{processor}"] * is_foreign + [f"{folder}/main"])


def record(source: str, moduli: list[str], backend: Backend | None = None, edit: Edit | None = None) -> str:
    curves = dict.fromkeys(modulus.split("::")[0] for modulus in moduli)
    flags = [f"-includecore/curves/{curve}/curve.hpp" for curve in curves]
    flags += ["-DELLIG_MODULI=" + ",".join(moduli)]
    flags += ["-Dalways_inline=unused"]  # copies of every function would take minutes to compile
    return output_of(f"tests/proofs/record/{source}.cpp", flags, backend, edit)


def record_insides(source: str, numbers: list[int], edit: Edit | None = None) -> str:
    """For recorders that call or replace private functions. ELLIG_NUMBERS lists the numbers."""
    flags = ["-DELLIG_NUMBERS=" + ",".join(f'hex("{number:x}")' for number in numbers)]
    flags += ["-fno-access-control", "-Dalways_inline=unused"]
    return output_of(f"tests/proofs/record/{source}.cpp", flags, None, edit)


def run(command: list[str]) -> str:
    return subprocess.run(command, cwd=TOP, stdout=subprocess.PIPE, text=True, check=True).stdout
