"""Proves the arithmetic from the library's source, and checks that planted faults are rejected: see ellig-proofs(7).

Arguments choose parts by the start of their names, such as prime/avx512, formulas or divsteps.
"""

import multiprocessing
import sys
from collections.abc import Callable

from faults import FAULTS, Fault
from parts import all_parts, prime_part
from programs import BACKENDS
from traces import Unproved, demand

PARTS = all_parts()


def complaint_of(claim: Callable[[], object]) -> str:
    try:
        claim()
    except Unproved as complaint:
        return str(complaint)
    return ""


def record(name: str) -> str:
    return PARTS[name].output(None)


def prove(names: list[str], output: str) -> bool:
    """The parts named have the same output."""
    claims = PARTS[names[0]].claims(output)
    failures = [f"\n  {name}: {complaint}" for name, claim in claims.items() if (complaint := complaint_of(claim))]
    verdict = "FAILED" if failures else "proved"
    print(f"{verdict} {', '.join(names)}: {len(claims)} claims{''.join(failures)}", flush=True)
    return not failures


def reject(fault: Fault, sound_output: str) -> bool:
    part = PARTS[fault.part]
    for backend in BACKENDS:
        if fault.part == f"prime/{backend.name}":  # one modulus compiles sooner than all
            part = prime_part(backend, fault.claim.split("/")[:1])
    output = part.output(fault.edit) if fault.edit else fault.forge(sound_output)
    if fault.also:
        fault.also(output)
    complaint = complaint_of(part.claims(output)[fault.claim])
    print(f"rejected {fault.name}: {complaint}" if complaint else f"FAILED to reject {fault.name}", flush=True)
    return bool(complaint)


def main() -> None:
    names = [name for name in PARTS if name.startswith(tuple(sys.argv[1:]) or "")]
    demand(names, f"there is no such part; there are: {' '.join(PARTS)}")
    sys.setrecursionlimit(10_000)  # a formula is worked out from its results
    with multiprocessing.get_context("fork").Pool() as pool:
        outputs = dict(zip(names, pool.map(record, names, 1), strict=True))
        alike = [([name for name in names if outputs[name] == text], text) for text in dict.fromkeys(outputs.values())]
        proofs = pool.starmap_async(prove, alike, 1)
        rejections = pool.starmap(reject, [(fault, outputs[fault.part]) for fault in FAULTS if fault.part in names], 1)
        sys.exit(not all(proofs.get() + rejections))


if __name__ == "__main__":
    try:
        main()
    except Unproved as error:
        sys.exit(f"proofs: {error}")
