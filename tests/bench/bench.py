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
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import inf, isfinite
from pathlib import Path

import chart
from measure import Command, Inputs, output_of, pinned, race, seconds
from rows import BASELINES, ROWS, Row

PEERS = os.environ.get("ELLIG_PEERS")


@dataclass
class Result:
    """Times are nanoseconds for each record."""

    row: Row
    batch: float = inf
    single: float = inf
    peer: str = "none"
    peer_time: float = inf


def judged(ratio: float, target: float) -> str:
    return f"{ratio:6.2f} {target:6g}{'' if ratio >= target else '  MISSED'}"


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

    @property
    def output(self) -> Path:
        return self.folder / "output"

    def nanoseconds(self, *what: str) -> float:
        return float(output_of([self.build / "bench_single", *what]))

    def peer_times(self, row: Row) -> list[tuple[float, str]]:
        if PEERS:
            return [(float(output_of([PEERS, "bench", row.peer]).split()[1]), row.peer)]
        return [(self.nanoseconds(name), name) for name in BASELINES[row.operation.removesuffix("-bare")]]

    def measure(self, row: Row) -> Result:
        command, result = Inputs(self.build, self.folder, row).command(jobs=1), Result(row)
        with pinned(1):
            for _ in range(self.rounds):
                result.batch = min(result.batch, seconds(command, self.output) * 1e9 / row.records)
                result.peer_time, result.peer = min([(result.peer_time, result.peer), *self.peer_times(row)])
                result.single = min(result.single, self.nanoseconds(row.curve, row.operation))
        if self.output.read_bytes().count(b"\n") != row.records:
            sys.exit(f"{row.name}: ellig did not answer every record")
        return result

    def table(self, rows: list[Row]) -> list[Result]:
        print(f"\n{'ns a record':23}{'ellig':>6} {'peer':>6} {'':25} {'ratio':>6} {'target':>6}")
        results = []
        for row in rows:
            results.append(result := self.measure(row))
            line, ratio = f"{row.name:23}{result.batch:6.0f}", result.peer_time / result.batch
            if isfinite(ratio):
                target = row.avx512 if self.kernel == "avx512" else row.avx2
                verdict = judged(ratio, target) if PEERS else f"{ratio:6.2f}"
                line += f" {result.peer_time:6.0f} {result.peer:25} {verdict}"
            print(line, flush=True)
        print(f"\n{'one record alone, ns':23}{'ellig':>6} {'peer':>6}  ellig/peer")
        for result in results:
            line = f"{result.row.name:23}{result.single:6.0f}"
            if isfinite(result.peer_time):
                line += f" {result.peer_time:6.0f} {result.single / result.peer_time:6.2f}"
            print(line + ("  same work" if PEERS and result.row.same_work else ""))
        return results

    def compare(self, name: str, slow: Command, fast: Command, target: float, rounds: int, output: Path) -> None:
        first, second = race([slow, fast], output, rounds)
        print(f"{name:39}{first * 1e3:8.1f} {second * 1e3:8.1f} {judged(first / second, target)}", flush=True)

    def threads(self) -> None:
        print(f"\n{'ms':39}{'-j 1':>8} {'-j 2':>8} {'ratio':>6} {'target':>6}")
        for row in select(["curve25519-keygen", "curve25519-decode", "ed25519-sign", "gls254-encode"]):
            inputs = Inputs(self.build, self.folder, row._replace(records=4 * row.records))
            self.compare(row.name, inputs.command(jobs=1), inputs.command(jobs=2), 1.7, self.rounds, self.output)

    def scaling(self) -> None:
        print(f"\n{'ms':39}{'n':>8} {'10 n':>8} {'ratio':>6}")
        for row in select(["curve25519-keygen", "curve25519-decode"]):
            sizes = (row, row._replace(records=10 * row.records))
            commands = [Inputs(self.build, self.folder, size).command(jobs=1) for size in sizes]
            with pinned(1):
                small, large = race(commands, self.output, self.rounds)
            print(f"{f'{row.name}, n = {row.records}':39}{small * 1e3:8.1f} {large * 1e3:8.1f} {large / small:6.2f}")

    def startup(self) -> None:
        print(f"\n{'ms':39}{'openssl':>8} {'ellig':>8} {'ratio':>6} {'target':>6}")
        genpkey = ["openssl", "genpkey", "-algorithm", "X25519"]
        with pinned(1):
            self.compare("one key, one process", genpkey, [self.ellig, "keygen"], 1.5, 50 * self.rounds, self.output)

    def seal(self) -> None:
        identity, plain, aged, sealed = (self.folder / name for name in ("identity", "plain", "aged", "sealed"))
        subprocess.run(["age-keygen", "-o", identity], stderr=subprocess.DEVNULL, check=True)
        recipient = output_of(["age-keygen", "-y", identity]).strip()
        plain.write_bytes(os.urandom(1 << 20) * 400)
        encrypt: Command = ["age", "-r", recipient, plain]
        seal: Command = [self.ellig, "seal", "-r", recipient, plain]
        decrypt: Command = ["age", "-d", "-i", identity, aged]
        unseal: Command = [self.ellig, "open", "-k", identity, sealed]
        seconds(encrypt, aged)
        seconds(seal, sealed)
        print(f"\n{'ms for 400 MiB, two cores':39}{'age':>8} {'ellig':>8} {'ratio':>6} {'target':>6}")
        with pinned(2):
            for place, output in (("a file", self.output), (os.devnull, Path(os.devnull))):
                self.compare(f"seal to {place}", encrypt, seal, 1.3, self.rounds, output)
                self.compare(f"open to {place}", decrypt, unseal, 1.3, self.rounds, output)


EXTRAS: dict[str, Callable[[Bench], None]] = {
    extra.__name__: extra for extra in (Bench.threads, Bench.scaling, Bench.startup, Bench.seal)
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
    parser.add_argument("--chart", type=Path, help="where to draw the chart (speed.svg in the build folder)")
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
        with pinned(1):
            machine = f"{cpu_name()} at {1 / bench.nanoseconds('cycle'):.2f} GHz"
        print(f"{machine}, {bench.kernel} kernel, best of {bench.rounds}")
        if rows := select(words):
            results = [result for result in bench.table(rows) if isfinite(result.peer_time)]
            bars = [chart.Bar(r.row.curve, r.row.operation, r.peer, r.peer_time / r.batch) for r in results]
            subtitle = f"One core of {machine}, {bench.kernel} kernel. ellig's time includes reading and writing hex."
            (arguments.chart or bench.build / "speed.svg").write_text(chart.draw(bars, subtitle))
        for name, extra in EXTRAS.items():
            if name in words:
                extra(bench)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"bench: {error}")
