"""The parts of the proof: one for each back end, each curve, and each program in exhaustive/."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import binary_fields
import coset
import curves
import divsteps
import mlkem
import multiples
import prime_fields
import scalars
from programs import BACKENDS, CURVES, TOP, Backend, Edit, output_of, record, record_insides
from published import MODULI
from traces import Claims, Traces, demand

# What each program in exhaustive/ must report.
EXHAUSTIVE = {
    "buckets": ["total", "bit-sums"],
    "mlkem": ["reductions", "products", "sums-never-overflow", "transforms", "compression", "preimages"],
    "text": ["to_hex", "from_hex", "to_base64", "from_base64"],
}


@dataclass(frozen=True)
class Part:
    output: Callable[[Edit | None], str]  # of its program, perhaps with a fault planted
    claims: Callable[[str], Claims]  # on that output


def prime_part(backend: Backend, moduli: list[str]) -> Part:
    return Part(
        partial(record, "prime_fields", moduli, backend),
        lambda output: prime_fields.claims(backend.name, moduli, Traces.read(output)),
    )


def binary_part(backend: Backend) -> Part:
    return Part(partial(record, "binary_fields", [], backend), lambda output: binary_fields.claims(Traces.read(output)))


def curve_part(curve: str) -> Part:
    demand(curve in curves.CLAIMS, f"curves.py claims nothing of {curve}")
    return Part(
        partial(record, f"curves/{curve}", [], None), lambda output: curves.CLAIMS[curve](curve, Traces.read(output))
    )


def insides_part(source: str, claims: Callable[[Traces], Claims], numbers: Iterable[int] = ()) -> Part:
    return Part(partial(record_insides, source, list(numbers)), lambda output: claims(Traces.read(output)))


def exhaustive_part(name: str) -> Part:
    def claims(output: str) -> Claims:
        return {
            claim: partial(demand, f"proved {claim}" in output.splitlines(), "it fails on some input, or was not tried")
            for claim in EXHAUSTIVE[name]
        }

    return Part(partial(output_of, f"tests/proofs/exhaustive/{name}.cpp", ["-O2", "-march=native"], None), claims)


def all_parts() -> dict[str, Part]:
    """ML-KEM's ring has no traces. Its programs in exhaustive/ speak for it."""
    demand({backend.kind for backend in BACKENDS} <= {"Prime", "Binary", "Ring"}, "a kind of back end has no proofs")
    programs = {path.stem for path in (TOP / "tests/proofs/exhaustive").glob("*.cpp")}
    demand(programs == set(EXHAUSTIVE), "EXHAUSTIVE does not list the programs in exhaustive/")
    parts = {f"formulas/{curve}": curve_part(curve) for curve in CURVES}
    parts |= {f"prime/{b.name}": prime_part(b, b.moduli) for b in BACKENDS if b.kind == "Prime"}
    parts |= {f"binary/{b.name}": binary_part(b) for b in BACKENDS if b.kind == "Binary"}
    parts["divsteps"] = insides_part("divsteps", divsteps.claims, MODULI.values())
    parts["scalars"] = insides_part("scalars", scalars.claims)
    parts["multiples"] = insides_part("multiples", multiples.claims)
    parts["coset"] = insides_part("coset", coset.claims)
    parts["mlkem"] = insides_part("mlkem", mlkem.claims)
    return parts | {f"exhaustive/{name}": exhaustive_part(name) for name in EXHAUSTIVE}
