"""Runs the examples of the README and the manual, with the ellig that is on the PATH.

An example is a line that starts with `$ `, and its indented continuations. It must succeed, and print the lines that
follow it, if any do. A page's examples run in order, in one folder, and keep the functions that they define.
The coprocess recipe in ellig(1) is Python, and checks its own answers.
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "ELLIG_CURVE"}

# What the examples suppose that the reader has.
BELONGINGS = """
mkdir .ssh photos captures
ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519
echo report | tee report.pdf > photos/cat.jpg
head -c 20000 /dev/urandom | split -b 100 - captures/
"""


def blocks(page: Path) -> list[str]:
    text = page.read_text()
    if page.suffix == ".md":
        return re.findall(r"^```console\n(.*?)^```", text, re.S | re.M)
    found = re.findall(r"^\.Bd -literal[^\n]*\n(\$ .*?)^\.Ed", text, re.S | re.M)
    return [block.replace("\\e", "\\") for block in found]


def examples(block: str) -> list[tuple[str, str]]:
    return re.findall(r"^\$ (.*\n(?: .*\n)*)((?:[^$].*\n)*)", block, re.M)


def shape(output: str) -> str:
    """Fresh keys differ from run to run, so only their lengths and their repeats can be compared."""
    seen: dict[str, int] = {}
    return re.sub(r"[0-9a-f]{64,}", lambda key: f"<{len(key[0])} digits #{seen.setdefault(key[0], len(seen))}>", output)


def run(script: str, folder: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=ENVIRONMENT | {"HOME": folder},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


class Examples(unittest.TestCase):
    functions = ""

    def shell(self, command: str, folder: str) -> str:
        result = run(self.functions + command, folder)
        self.assertEqual(result.returncode, 0, command + result.stderr)
        if re.match(r"\w+\(\) \{", command):
            self.functions += command
        return result.stdout

    def check_block(self, block: str, folder: str) -> None:
        printed = shown = ""
        for command, expected in examples(block):
            output = self.shell(command, folder)
            if expected:
                printed, shown = printed + output, shown + expected
        if "ellig keygen" in block:
            printed, shown = shape(printed), shape(shown)
        self.assertEqual(printed, shown, block)

    def test_pages(self) -> None:
        for page in [TOP / "README.md", *sorted(TOP.glob("man/*.[157]"))]:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                has_examples = blocks(page) or page.name in ("ellig-ports.7", "ellig-proofs.7")
                self.assertTrue(has_examples, "the page has no example")
                self.functions = ""
                self.shell(BELONGINGS, folder)
                for block in blocks(page):
                    self.check_block(block, folder)

    def test_coprocess_recipe_gets_each_answer_at_once(self) -> None:
        (recipe,) = re.findall(r"^from subprocess .*?(?=^\.Ed)", (TOP / "man" / "ellig.1").read_text(), re.S | re.M)
        subprocess.run([sys.executable, "-c", recipe], env=ENVIRONMENT, check=True, timeout=120)


if __name__ == "__main__":
    unittest.main()
