"""lib/core must build for a machine without an operating system: core_includes.py SOURCE_FOLDER NM OBJECT...

Its sources include only one another and headers that need no heap, exceptions or threads. Its compiled kernels call
nothing that would. Each tables.cpp is exempt, as it runs during the build.
"""

import re
import subprocess
import sys
from pathlib import Path

STANDARD = {"algorithm", "array", "bit", "compare", "concepts", "cstddef", "cstdint", "cstring", "initializer_list"}
STANDARD |= {"limits", "new", "optional", "span", "string_view", "tuple", "type_traits", "utility"}
CHECKERS = {"valgrind/memcheck.h", "sanitizer/msan_interface.h"}  # only in the builds that check for constant time
WORDS = re.compile(
    r"\b(throw|try|catch|thread_local|malloc|calloc|delete(?!;)|new(?! \()|std::(vector|string|function))\b"
)
CALLS = re.compile(
    r"mem(cpy|move|set|cmp)|bcmp|strlen|ellig_\w+|_ZN5ellig\w+|__(u?(div|mod)ti3|popcount\w+|\w+_chk)|_GLOBAL_OFFSET_TABLE_"
    r"|__gxx_personality_v0"  # Clang names it in unwind tables; a throw, catch or cleanup needs other symbols too
)


def source_faults(core: Path) -> list[str]:
    faults = []
    files = sorted(path for path in core.rglob("*") if path.suffix in (".hpp", ".cpp") and path.name != "tables.cpp")
    assert files
    for path in files:
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if found := re.match(r'\s*#\s*include\s*(["<])(.*)[">]', line):
                places = [(folder / found[2]).resolve() for folder in (core.parent, core / "include")]
                is_own = any(place.is_file() and core in place.parents for place in places)
                allowed = is_own if found[1] == '"' else found[2] in STANDARD | CHECKERS
            else:
                allowed = not WORDS.search(re.sub(r'//.*|"[^"]*"', "", line))
            if not allowed:
                faults.append(f"{path}:{number}: {line.strip()}")
    return faults


def object_faults(nm: str, path: str) -> list[str]:
    listing = subprocess.run([nm, "--undefined-only", path], check=True, stdout=subprocess.PIPE, text=True).stdout
    return [f"{path} calls {name}" for name in listing.split()[1::2] if not CALLS.fullmatch(name)]


def main() -> None:
    source, nm, *objects = sys.argv[1:]
    faults = source_faults(Path(source, "lib/core").resolve())
    faults += [fault for path in objects for fault in object_faults(nm, path)]
    sys.exit("\n".join(faults) or None)


main()
