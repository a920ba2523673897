"""The benchmark's results, printed as they come and kept as Markdown."""

METHOD = """\
`tests/run bench --publish` wrote this page, on {machine}, with {compiler}, and with the `{kernel}` kernel where no
other is named. Each figure is the best of {rounds} runs that take turns with the peer's, pinned to one core unless it
says otherwise. On a shared machine a figure can move by a fifth between benchmarks.

In batches, ellig's time is that of the whole process with `-j 1`, divided by the number of records. It reads and
writes files of hex on a tmpfs, whose pages have just been used. Every record is different, and so is each key that
`verify` and `derive` read. Messages have 32 bytes, and only ECDSA's are prehashed. The [peers](peers/README.md) are
timed inside their own process, with no input or output. They are built for this CPU, and beside the `avx2` kernel for
AVX2, but for Graviola, which uses all that the CPU has. Where there are several, the fastest counts. The targets for
AVX-512 are set for a Zen 5; a Zen 4 or an Ice Lake starts half as many 512-bit multiplications.

A peer does the nearest job that another program offers, which is not always the same one. `ellswift` is libsecp256k1's
ElligatorSwift, on its own curve in every row. `monocypher-map` leaves out the projection that plain `decode` does, and
Elligator 1 on GMP is not constant-time. Graviola's ML-KEM is plain, and ellig's is hidden. ellig gives each signature
its own verdict, while `dalek-ed25519-verify-batch` gives one for all. The peers' versions are pinned in
`peers/Cargo.lock`, but for lib25519, which is the system's, and is left out where it is not installed.

One record alone is a call of the C interface, beside a peer that does the same work. Cycles are
nanoseconds times a clock rate that is measured with a chain of dependent additions. The papers time one operation at a
time on an older CPU, so compare them with ellig's figure for one at a time.

![How many times faster ellig is than its peers](speed.svg)
"""


def verdict(target: float, is_met: bool) -> str:
    return f"{target:g}{'' if is_met else ', missed'}"


class Report:
    def __init__(self, **circumstances: object) -> None:
        self.text = ""
        self.add("# Speed\n\n" + METHOD.format(**circumstances).rstrip())

    def add(self, line: str) -> None:
        print(line, flush=True)
        self.text += line + "\n"

    def table(self, title: str, *columns: str) -> None:
        self.add(f"\n## {title}\n")
        self.row(*columns)
        self.add("|---" * len(columns) + "|")

    def row(self, *cells: str) -> None:
        self.add("| " + " | ".join(cells) + " |")
