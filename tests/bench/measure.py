"""Input files, and a stopwatch for whole processes."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from unittest.mock import patch

from rows import COMMANDS, Row

Command = Sequence[str | Path]

HIDDEN_SIZES = {"curve25519": 32, "ed25519": 32, "curve1174": 32, "mlkem768": 1184}


def output_of(command: Command, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def seconds(command: Command, output: Path, status: int = 0) -> float:
    """The wall time of the whole process, with its standard output in a fresh, private file."""
    descriptor = os.open(output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    start = time.perf_counter()
    result = subprocess.run(command, stdout=descriptor, stderr=subprocess.DEVNULL if status else None, check=False)
    elapsed = time.perf_counter() - start
    os.close(descriptor)
    if result.returncode != status:
        raise subprocess.CalledProcessError(result.returncode, command)
    return elapsed


def race(commands: Sequence[Command], output: Path, rounds: int) -> list[float]:
    """The best time of each command. They take turns, so that a busy moment of the machine favours none."""
    times = [[seconds(command, output) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[-cores:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def using(kernel: str) -> AbstractContextManager[object]:
    return patch.dict(os.environ, ELLIG_KERNEL=kernel)


def random_lines(size: int, count: int) -> str:
    return os.urandom(size * count).hex("\n", size) + "\n"


class Inputs:
    """Makes the files that a row's command reads. Every record is different."""

    def __init__(self, build: Path, folder: Path, row: Row) -> None:
        self.build, self.row, self.files = build, row, folder / f"{row.name}-{row.records}"
        self.ellig = build / "ellig"
        self.files.mkdir(exist_ok=True)

    def command(self, jobs: int) -> Command:
        words = COMMANDS[self.row.operation].replace("COUNT", str(self.row.records)).split()
        if self.row.curve == "p256" and "--no-prehash" in words:
            words.remove("--no-prehash")
        arguments = [self.file(word) if word.isupper() else word for word in words]
        return [self.ellig, *arguments, "-c", self.row.curve, "-j", str(jobs)]

    def file(self, name: str) -> Path:
        path = self.files / name
        if not path.exists():
            path.touch(0o600)
            path.write_text(self.contents(name))
        return path

    def contents(self, name: str) -> str:
        curve, count = self.row.curve, self.row.records
        match name:
            case "HIDDEN":
                return random_lines(HIDDEN_SIZES.get(curve, 64), count)
            case "CIPHERTEXTS":  # hidden ones. In constant time, those of no key cost what others do.
                return random_lines(1536, count)
            case "MESSAGES":
                return random_lines(16, count)  # 32 characters
            case "SECRET":
                return output_of([self.ellig, "keygen", "-c", curve])
            case "KEYS":
                return output_of([self.ellig, "decode", "-c", curve, self.file("HIDDEN")])
            case "BARE_PEERS":
                options = ["--uncompressed"] if curve == "gls254" else []
                return output_of([self.ellig, "decode", "-c", curve, *options, self.file("HIDDEN")])
            case "POINTS":
                return output_of([self.ellig, "decode", "-c", curve, "--bare", self.file("HIDDEN")])
            case "SIGNED":
                return output_of([self.build / "bench_signers", curve], self.file("MESSAGES").read_text())
            case "SIGNERS" | "SIGNATURES":
                return "\n".join(self.file("SIGNED").read_text().split()[name == "SIGNATURES" :: 2]) + "\n"
        raise ValueError(name)
