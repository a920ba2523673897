"""Puts questions to answer.cpp. ELLIG_ANSWER holds that program's path, perhaps after an emulator's."""

import os
import shlex
import subprocess
import unittest
from collections.abc import Sequence
from pathlib import Path

SHARED = Path(__file__).resolve().parents[4] / "shared"


def question(operation: str, curve: str, *fields: bytes | str, **options: bytes | str | int) -> str:
    """Bytes are written in hex. An option's trailing underscore is dropped, for the sake of `in_`."""

    def text(value: bytes | str | int) -> str:
        return (value.hex() if isinstance(value, bytes) else str(value)) or "-"

    named = [f"{name.rstrip('_')}={text(value)}" for name, value in options.items()]
    return " ".join([operation, curve, *named, *map(text, fields)])


def run(command: list[str], lines: list[str]) -> list[str]:
    text = "".join(f"{line}\n" for line in lines)
    answers = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    assert len(answers) == len(lines) > 0
    return answers


def ask(questions: list[str]) -> list[str]:
    return run(shlex.split(os.environ["ELLIG_ANSWER"]), questions)


def draws(questions: list[str]) -> list[list[bytes]]:
    """What each kernel gives, for operations that use randomness."""
    return [[bytes.fromhex(each) for each in answer.split(" | ")] for answer in ask(questions)]


class Case(unittest.TestCase):
    def expect(self, cases: Sequence[tuple[str, bytes | str]]) -> None:
        """Each case is a question, and the answer that every kernel must give."""
        wrong = []
        for (asked, right), answer in zip(cases, ask([asked for asked, _ in cases]), strict=True):
            if answer != (expected := right.hex() if isinstance(right, bytes) else right):
                wrong.append(f"{asked[:600]}\n  gives {answer}\n  not   {expected}")
        if wrong:
            self.fail(f"{len(wrong)} of {len(cases)} answers are wrong:\n" + "\n".join(wrong[:12]))
