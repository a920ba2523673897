"""A piece that a curve fails to supply is one compile error, which names it: missing_pieces.py LIB COMPILER [FLAG...]

The flags are those that the build gives a kernel, to stop at its first error.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

lib, compiler = Path(sys.argv[1]), sys.argv[2:]

# The curve, its lanes, the header that loses a member, that member, and the concept that demands it.
CASES = [
    ("p256", "PrimeLanes", "curves/p256/curve.hpp", "window", "WeierstrassCurve"),
    ("curve1174", "PrimeLanes", "curves/curve1174/curve.hpp", "cosets", "EdwardsCurve"),
    ("p256", "PrimeLanes", "map/swu.hpp", "preimages", "SlottedMap"),
    ("curve1174", "PrimeLanes", "map/elligator1.hpp", "has_preimage", "ElligatorMap"),
    ("gls254", "BinaryLanes", "curves/gls254/codec.hpp", "check_plain", "PointCodec"),
    ("gls254", "BinaryLanes", "curves/gls254/hiding.hpp", "inspect", "KeyHiding"),
]


def diagnostics(curve: str, lanes: str, header: str, member: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "core", header)
        copy.parent.mkdir(parents=True)
        copy.write_text(re.sub(rf"\b{member}\b", "misnamed", (lib / "core" / header).read_text()))
        command = [*compiler, "-std=c++20", "-fsyntax-only", f"-iquote{folder}", f"-I{lib}", f"-I{lib}/core/include"]
        command += [f"-DELLIG_CURVE={curve}", f'-DELLIG_CURVE_HEADER="core/curves/{curve}/operations.hpp"']
        command += [f"-DELLIG_LANES=portable::{lanes}", '-DELLIG_BACKEND_HEADER="backend/portable/lanes.hpp"']
        command += ["-DELLIG_TABLE=table", str(lib / "backend/kernel.cpp")]
        return subprocess.run(command, stderr=subprocess.PIPE, text=True, env={"PATH": os.environ["PATH"]}).stderr


def main() -> None:
    faults = []
    for curve, lanes, header, member, concept in CASES:
        text = diagnostics(curve, lanes, header, member)
        _, *errors = re.split("(?<!fatal) error: ", text)
        if len(errors) != 1 or concept not in errors[0] or f"::{member}" not in errors[0]:
            faults.append(f"without {member}, no single error names {concept}:\n{text}")
    sys.exit("\n".join(faults) or None)


main()
