"""Times ellig beside other implementations. `tests/run bench` builds what this needs, and then runs it.

ELLIG_PEERS names the peers program; without it, libsodium and OpenSSL are the comparison. ELLIG_KERNEL picks a kernel;
without it, a CPU with AVX-512 is also measured with AVX2.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from math import inf
from pathlib import Path
from typing import NamedTuple

import chart
from measure import Command, Inputs, output_of, pinned, race, seconds, using
from report import Report, verdict
from rows import ALONE, BASELINES, PAPERS, ROWS, Row

PEERS = os.environ.get("ELLIG_PEERS")


@dataclass(frozen=True)
class Kernel:
    name: str

    @property
    def peers(self) -> Path | None:
        """Beside the peers for a CPU with AVX-512, their build leaves the same held to AVX2."""
        if not PEERS:
            return None
        held = Path(PEERS).resolve().parents[1] / "avx2/release/peers"
        return held if self.name != "avx512" and held.exists() else Path(PEERS)

    def target(self, row: Row) -> float:
        return row.avx512 if self.name == "avx512" else row.avx2


class Result(NamedTuple):
    time: float = inf
    peer_time: float = inf
    peer: str = "none"

    def cells(self, ratio: float, target: float, is_met: bool) -> list[str]:
        judged = verdict(target, is_met) if PEERS else ""
        return [f"{self.time:.0f}", f"{self.peer_time:.0f}, {self.peer}", f"{ratio:.2f}", judged]


Timer = Callable[[Kernel], float]


@dataclass
class Bench:
    build: Path
    folder: Path
    rounds: int

    @property
    def ellig(self) -> Path:
        return self.build / "ellig"

    @cached_property
    def kernels(self) -> list[Kernel]:
        """The first is used where a table names none."""
        words = output_of([self.ellig, "info"]).split()
        best = words[words.index("curve25519") + 1]
        return [Kernel(best), *[Kernel("avx2")] * (best == "avx512" and "ELLIG_KERNEL" not in os.environ)]

    @cached_property
    def gigahertz(self) -> float:
        with pinned(1):
            return 1 / self.nanoseconds("cycle")

    @cached_property
    def machine(self) -> str:
        return f"{cpu_name()} at {self.gigahertz:.2f} GHz"

    @cached_property
    def report(self) -> Report:
        cache = (self.build / "CMakeCache.txt").read_text()
        compiler = re.findall(r"^CMAKE_CXX_COMPILER:\w+=(.*)", cache, re.M)[0]
        version = re.sub(r" \(.*\)", "", output_of([compiler, "--version"]).splitlines()[0])
        return Report(machine=self.machine, kernel=self.kernels[0].name, compiler=version, rounds=self.rounds)

    @property
    def output(self) -> Path:
        return self.folder / "output"

    def nanoseconds(self, *what: str) -> float:
        return float(output_of([self.build / "bench_single", *what]))

    def peer_time(self, kernel: Kernel, name: str) -> float:
        return float(output_of([kernel.peers, "bench", name]).split()[1]) if kernel.peers else self.nanoseconds(name)

    def in_turns(self, races: Sequence[tuple[Row, Timer, str]]) -> list[list[Result]]:
        """For each row, with its timer and its peers, and each kernel: the best times of ellig and of any peer.

        A round goes through every row, so that a few busy seconds of the machine cannot spoil all the runs of one.
        """
        results = [[Result() for _ in self.kernels] for _ in races]
        with pinned(1):
            for _, (i, (row, ours, peers)), (k, kernel) in product(
                range(self.rounds), enumerate(races), enumerate(self.kernels)
            ):
                names = peers.split() if PEERS else BASELINES[row.operation.split("-")[0]]
                names = [name for name in names if kernel.name == "avx512" or not name.startswith("mb-")]
                best, time = results[i][k], ours(kernel)
                peer_times = [(best.peer_time, best.peer), *((self.peer_time(kernel, name), name) for name in names)]
                results[i][k] = Result(min(best.time, time), *min(peer_times))
        return results

    def batch_timer(self, row: Row) -> Timer:
        command = Inputs(self.build, self.folder, row).command(jobs=1)
        seconds(command, self.output)
        size = self.output.stat().st_size

        def timer(kernel: Kernel) -> float:
            # On a virtual machine, the first use of a page can cost more than the records that fill it.
            self.output.write_bytes(bytes(size))
            with using(kernel.name):
                time = seconds(command, self.output) * 1e9 / row.records
            if self.output.read_bytes().count(b"\n") != row.records:
                sys.exit(f"{row.name}: ellig did not answer every record")
            return time

        return timer

    def alone_timer(self, row: Row) -> Timer:
        def timer(kernel: Kernel) -> float:
            with using(kernel.name):
                return self.nanoseconds(row.curve, row.operation)

        return timer

    def table(self, title: str, ratio: str) -> None:
        columns = [(f"`{kernel.name}`, ns", "peer, ns", ratio, "target") for kernel in self.kernels]
        self.report.table(title, "row", *chain(*columns))

    def batches(self, rows: list[Row]) -> list[chart.Bar]:
        self.table("In batches", "times as fast")
        bars = []
        for row, results in zip(
            rows, self.in_turns([(row, self.batch_timer(row), row.peers) for row in rows]), strict=True
        ):
            ratios = [result.peer_time / result.time for result in results]
            cells = []
            for kernel, result, ratio in zip(self.kernels, results, ratios, strict=True):
                cells += result.cells(ratio, kernel.target(row), ratio >= kernel.target(row))
            self.report.row(row.name, *cells)
            if ratios[0] < inf:
                bars.append(chart.Bar(row.curve, row.operation, results[0].peer, *ratios))
        return bars

    def alone(self) -> None:
        self.table("One record, through the library", "times as long")
        rows = select(list(ALONE))
        races = [(row, self.alone_timer(row), ALONE[row.name][0]) for row in rows]
        for row, results in zip(rows, self.in_turns(races), strict=True):
            cells = []
            for result in results:
                ratio, target = result.time / result.peer_time, ALONE[row.name][1]
                cells += result.cells(ratio, target, ratio <= target)
            self.report.row(row.name, *cells)

    def papers(self) -> None:
        self.report.table(
            "Cycles", "operation", "the paper, one at a time on a Haswell", "ellig, one at a time", "ellig, in batches"
        )
        for row in select(list(PAPERS)):
            timers = self.alone_timer(row), self.batch_timer(row)
            with pinned(1):
                times = [min(timer(self.kernels[0]) for _ in range(self.rounds)) for timer in timers]
            self.report.row(*PAPERS[row.name], *(f"{round(time * self.gigahertz, -2):,.0f}" for time in times))

    def compare(
        self, name: str, slow: Command, fast: Command, target: float, repeats: int = 1, output: Path | None = None
    ) -> None:
        first, second = race([slow, fast], output or self.output, self.rounds * repeats)
        ratio = first / second
        self.report.row(
            name, f"{first * 1e3:.1f}", f"{second * 1e3:.1f}", f"{ratio:.2f}", verdict(target, ratio >= target)
        )

    def threads(self) -> None:
        self.report.table("Two threads", "row", "-j 1, ms", "-j 2, ms", "times as fast", "target")
        for row in select(["curve25519-keygen-32", "curve25519-decode", "ed25519-sign", "gls254-encode"]):
            inputs = Inputs(self.build, self.folder, row._replace(records=2 * row.records))
            self.compare(row.name, inputs.command(jobs=1), inputs.command(jobs=2), 1.8, 3)

    def startup(self) -> None:
        self.report.table("A whole process", "work", "OpenSSL, ms", "ellig, ms", "times as fast", "target")
        with pinned(1):
            self.compare("one key", ["openssl", "genpkey", "-algorithm", "X25519"], [self.ellig, "keygen"], 1.5, 50)

    def seal(self) -> None:
        names = ("identity", "stranger", "plain", "aged", "sealed", "many", "out")
        identity, stranger, plain, aged, sealed, many, out = (self.folder / name for name in names)
        for key in (identity, stranger):
            subprocess.run(["age-keygen", "-o", key], stderr=subprocess.DEVNULL, check=True)
        recipient = output_of(["age-keygen", "-y", identity]).strip()
        encrypt: Command = ["age", "-r", recipient, plain]
        seal: Command = [self.ellig, "seal", "-r", recipient, plain]
        unseal: Command = [self.ellig, "open", "-k", identity, sealed]

        self.report.table("Sealed files, on two cores", "work", "age, ms", "ellig, ms", "times as fast", "target")
        with pinned(2):
            plain.write_bytes(os.urandom(1 << 20) * 400)
            seconds(encrypt, aged)
            seconds(seal, sealed)
            nowhere = Path(os.devnull)
            self.compare("seal 400 MiB to nowhere", encrypt, seal, 2.5, output=nowhere)
            self.compare("open 400 MiB to nowhere", ["age", "-d", "-i", identity, aged], unseal, 4, output=nowhere)
            plain.write_bytes(os.urandom(4000))
            self.compare("seal 4 KB", encrypt, seal, 1, 50)

            for folder in (many, out):
                folder.mkdir()
            files = [many / str(number) for number in range(1000)]
            for file in files:
                file.write_bytes(os.urandom(4000))
            loop = f'for f in "$@"; do age -r {recipient} -o "{out}/${{f##*/}}" "$f"; done'
            together: Command = [self.ellig, "seal", "-r", recipient, "--output-dir", out, *files]
            self.compare("seal 1,000 files of 4 KB; age in a loop", ["sh", "-c", loop, "sh", *files], together, 10)

            plain.write_bytes(os.urandom(1_000_000))
            seconds(seal, sealed)
            refused: Command = [self.ellig, "open", "-k", stranger, sealed]
            runs = [(seconds(refused, self.output, 1), seconds(unseal, self.output)) for _ in range(10 * self.rounds)]
        wrong, right = map(min, zip(*runs, strict=True))
        self.report.table("A wrong key", "work", "wrong key, ms", "right key, ms", "times as long", "target")
        ratio = wrong / right
        self.report.row(
            "open 1 MB", f"{wrong * 1e3:.1f}", f"{right * 1e3:.1f}", f"{ratio:.2f}", verdict(15, ratio <= 15)
        )


EXTRAS: dict[str, Callable[[Bench], None]] = {
    extra.__name__: extra for extra in (Bench.alone, Bench.papers, Bench.threads, Bench.startup, Bench.seal)
}


def select(words: list[str]) -> list[Row]:
    """A word is a row's name, or else a part of several."""
    names = {row.name for row in ROWS}
    return [row for row in ROWS if any(word == row.name if word in names else word in row.name for word in words)]


def cpu_name() -> str:
    info = Path("/proc/cpuinfo").read_text()
    found = re.search(r"cpu family\s*: (\d+)\nmodel\s*: (\d+)\nmodel name\s*: (.*)", info)
    return f"{found[3]} (family {found[1]}, model {found[2]})" if found else platform.machine()


def parse_arguments() -> argparse.Namespace:
    names = " ".join([*(row.name for row in ROWS), *EXTRAS])
    parser = argparse.ArgumentParser(prog="tests/run bench", description=__doc__, epilog=f"rows: {names}")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row, or part of the name of several; default: all")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder (%(default)s)")
    parser.add_argument("--rounds", type=int, default=3, help="take the best of this many (%(default)s)")
    parser.add_argument("--publish", action="store_true", help="write README.md and speed.svg beside this script")
    arguments = parser.parse_args()
    for word in arguments.rows:
        if word not in EXTRAS and not select([word]):
            parser.error(f"no row matches {word}; there are: {names}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    words = arguments.rows or ["", *EXTRAS]
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=memory) as folder:
        bench = Bench(arguments.build.resolve(), Path(folder), arguments.rounds)
        bars = bench.batches(rows) if (rows := select(words)) else []
        for name, extra in EXTRAS.items():
            if name in words:
                extra(bench)
        if arguments.publish:
            subtitle = f"One core of {bench.machine}, {bench.kernels[0].name} kernel, with input and output."
            Path(__file__).with_name("speed.svg").write_text(chart.draw(bars, subtitle))
            Path(__file__).with_name("README.md").write_text(bench.report.text)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error}")
