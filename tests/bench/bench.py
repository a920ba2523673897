"""Times ellig beside other implementations. `tests/run bench` builds what this needs, and then runs it.

ELLIG_PEERS names the peers program; without it, libsodium and OpenSSL are the comparison. ELLIG_KERNEL picks a kernel.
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
from functools import cached_property, partial
from math import inf
from pathlib import Path

import chart
from measure import Command, Inputs, output_of, pinned, race, seconds
from report import Report, verdict
from rows import ALONE, BASELINES, PAPERS, ROWS, Row

PEERS = os.environ.get("ELLIG_PEERS")


@dataclass
class Bench:
    build: Path
    folder: Path
    rounds: int

    @property
    def ellig(self) -> Path:
        return self.build / "ellig"

    @cached_property
    def kernel(self) -> str:
        words = output_of([self.ellig, "info"]).split()
        return words[words.index("curve25519") + 1]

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
        return Report(machine=self.machine, kernel=self.kernel, compiler=version, rounds=self.rounds)

    @property
    def output(self) -> Path:
        return self.folder / "output"

    def nanoseconds(self, *what: str) -> float:
        return float(output_of([self.build / "bench_single", *what]))

    def peer_times(self, row: Row, peers: str) -> list[tuple[float, str]]:
        if not PEERS:
            return [(self.nanoseconds(name), name) for name in BASELINES[row.operation.removesuffix("-bare")]]
        names = [name for name in peers.split() if self.kernel == "avx512" or not name.startswith("mb-")]
        return [(float(output_of([PEERS, "bench", name]).split()[1]), name) for name in names]

    def in_turns(self, races: Sequence[tuple[Row, Callable[[], float], str]]) -> list[tuple[Row, float, float, str]]:
        """For each row, with its timer and its peers: the best nanoseconds of ellig and of a peer, and that peer.

        A round goes through every row, so that a few busy seconds of the machine cannot spoil all the runs of one.
        """
        times, fastest = [inf] * len(races), [(inf, "none")] * len(races)
        with pinned(1):
            for _ in range(self.rounds):
                for i, (row, ours, peers) in enumerate(races):
                    times[i], fastest[i] = min(times[i], ours()), min([fastest[i], *self.peer_times(row, peers)])
        return [(race[0], time, *peer) for race, time, peer in zip(races, times, fastest, strict=True)]

    def batch_timer(self, row: Row) -> Callable[[], float]:
        command = Inputs(self.build, self.folder, row).command(jobs=1)

        def timer() -> float:
            time = seconds(command, self.output) * 1e9 / row.records
            if self.output.read_bytes().count(b"\n") != row.records:
                sys.exit(f"{row.name}: ellig did not answer every record")
            return time

        return timer

    def batches(self, rows: list[Row]) -> list[chart.Bar]:
        self.report.table("In batches", "row", "ellig, ns", "peer, ns", "peer", "times as fast", "target")
        bars = []
        for row, time, peer_time, peer in self.in_turns([(row, self.batch_timer(row), row.peers) for row in rows]):
            ratio, target = peer_time / time, row.avx512 if self.kernel == "avx512" else row.avx2
            judged = verdict(target, ratio >= target) if PEERS else ""
            self.report.row(row.name, f"{time:.0f}", f"{peer_time:.0f}", peer, f"{ratio:.2f}", judged)
            if ratio < inf:
                bars.append(chart.Bar(row.curve, row.operation, peer, ratio))
        return bars

    def alone(self) -> None:
        self.report.table(
            "One record, through the library", "row", "ellig, ns", "peer, ns", "peer", "times as long", "target"
        )
        rows = select(list(ALONE))
        races = [(row, partial(self.nanoseconds, row.curve, row.operation), ALONE[row.name][0]) for row in rows]
        for row, time, peer_time, peer in self.in_turns(races):
            target = ALONE[row.name][1]
            judged = verdict(target, time / peer_time <= target) if PEERS else ""
            self.report.row(row.name, f"{time:.0f}", f"{peer_time:.0f}", peer, f"{time / peer_time:.2f}", judged)

    def papers(self) -> None:
        self.report.table(
            "Cycles", "operation", "the paper, one at a time on a Haswell", "ellig, one at a time", "ellig, in batches"
        )
        for row in select(list(PAPERS)):
            timers = partial(self.nanoseconds, row.curve, row.operation), self.batch_timer(row)
            with pinned(1):
                times = [min(timer() for _ in range(self.rounds)) for timer in timers]
            self.report.row(*PAPERS[row.name], *(f"{round(time * self.gigahertz, -2):,.0f}" for time in times))

    def compare(self, name: str, slow: Command, fast: Command, target: float, repeats: int = 1) -> None:
        first, second = race([slow, fast], self.output, self.rounds * repeats)
        ratio = first / second
        self.report.row(
            name, f"{first * 1e3:.1f}", f"{second * 1e3:.1f}", f"{ratio:.2f}", verdict(target, ratio >= target)
        )

    def threads(self) -> None:
        self.report.table("Two threads", "row", "-j 1, ms", "-j 2, ms", "times as fast", "target")
        for row in select(["curve25519-keygen", "curve25519-decode", "ed25519-sign", "gls254-encode"]):
            inputs = Inputs(self.build, self.folder, row._replace(records=2 * row.records))
            self.compare(row.name, inputs.command(jobs=1), inputs.command(jobs=2), 1.7)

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
            self.compare("seal 400 MiB", encrypt, seal, 1.85)
            self.compare("open 400 MiB", ["age", "-d", "-i", identity, aged], unseal, 2.15)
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
            subtitle = (
                f"One core of {bench.machine}, {bench.kernel} kernel. ellig's time includes reading and writing hex."
            )
            Path(__file__).with_name("speed.svg").write_text(chart.draw(bars, subtitle))
            Path(__file__).with_name("README.md").write_text(bench.report.text)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error}")
