"""Checks that --help, the manual and the completions agree, for the ellig that is on the PATH."""

import json
import re
import subprocess
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
CURVES = {"curve25519", "ed25519", "curve1174", "gls254", "secp256k1", "p256", "bn254-g1", "bn254-g2"}
CURVES |= {"mlkem768", "mlkem1024", "xwing"}

# Each prints what the shell offers, one a line, for the command line in its second argument. zsh completes only at a
# terminal, so there the two functions that would show the offers print them instead.
SHELLS = {
    "bash": """source "$1"; read -ra COMP_WORDS <<<"$2"; [[ $2 != *' ' ]] || COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ellig ellig "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\\n' "${COMPREPLY[@]}" """,
    "fish": "source $argv[1]; complete -C $argv[2] | cut -f 1",
    "zsh": """words=("${(@s: :)2}"); CURRENT=$#words
        _describe() { print -l ${${(P)2}%%:*} }
        _arguments() {
          set -- ${@#\\*}
          if [[ $words[-1] == -* ]]; then print -l -- ${${(M)@:#--*}%%\\[*}
          else print -l ${=${${${(M)@:#$words[-2]\\[*}##*\\(}%\\)}}; fi
        }
        () { source $1 } $1""",
}


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def commands() -> list[str]:
    listing = output_of("ellig", "--help").split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def flags_in_help(command: str) -> set[str]:
    lines = re.findall(r"^  (?:(-.),|   ) (--\S+)", output_of("ellig", command, "--help"), re.M)
    return {flag for line in lines for flag in line if flag}


def manual(page: str) -> str:
    return (TOP / "man" / f"{page}.1").read_text()


def flags_in_manual(page: str) -> set[str]:
    items = "\n".join(re.findall(r"^\.It Fl .*", manual(page), re.M))
    return {f"-{flag}" for flag in re.findall(r"Fl (\S+)", items)}


def offers(shell: str, line: str) -> set[str]:
    script = str(TOP / "packaging" / "completions" / f"ellig.{shell}")
    start = ["fish", "--no-config", "-c", SHELLS[shell]] if shell == "fish" else [shell, "-c", SHELLS[shell], shell]
    return set(output_of(*start, script, line).split())


class Manual(unittest.TestCase):
    def test_each_flag_is_documented_and_each_documented_flag_exists(self) -> None:
        common, everywhere = flags_in_manual("ellig"), {"--version"}
        for command in commands():
            with self.subTest(command):
                flags, own = flags_in_help(command), flags_in_manual(f"ellig-{command}")
                self.assertEqual(flags - own - common, set())
                self.assertEqual(own - flags, set())
                everywhere |= flags
        self.assertEqual(common - everywhere, set())

    def test_each_command_is_listed(self) -> None:
        for command in commands():
            self.assertIn(f".It Cm {command}\n", manual("ellig"))
            self.assertIn(f".Xr ellig-{command} 1", manual("ellig"))

    def test_each_audit_test_and_json_member_is_documented(self) -> None:
        documented = set(" ".join(re.findall(r"^\.(?:It|Li) .*", manual("ellig-audit"), re.M)).split())
        for curve in sorted(CURVES):
            strings = output_of("ellig", "keygen", "-n", "20", "-c", curve).split()[::3]
            report = json.loads(output_of("ellig", "audit", "--json", "-c", curve, *strings))
            names = {*report, *report["bits"], *report["tests"][0], *(test["id"] for test in report["tests"])}
            self.assertEqual({name for name in names - documented if not name.startswith("strings_of_")}, set())


class Completions(unittest.TestCase):
    def test_commands(self) -> None:
        for shell in SHELLS:
            with self.subTest(shell):
                self.assertEqual(offers(shell, "ellig ") - {"--help", "--version"}, set(commands()))

    def test_flags(self) -> None:
        for command in commands():
            long_flags = {flag for flag in flags_in_help(command) if flag.startswith("--")}
            for shell in SHELLS:
                with self.subTest(shell=shell, command=command):
                    self.assertEqual(offers(shell, f"ellig {command} --"), long_flags)

    def test_values(self) -> None:
        kernels = set(output_of("ellig", "info", "--kernels").split())
        for shell in SHELLS:
            with self.subTest(shell):
                self.assertEqual(offers(shell, "ellig seal -c "), CURVES)
                self.assertEqual(offers(shell, "ellig keygen --to "), {"hex", "base64"})
                self.assertEqual(offers(shell, "ellig decode --kernel "), kernels)
                self.assertEqual(offers(shell, "ellig verify --hash "), {"sha256", "keccak256"})
                self.assertEqual(offers(shell, "ellig sign --to "), {"hex", "base64", "raw", "der"})
                self.assertEqual(offers(shell, "ellig seal --to "), {"raw", "base64"})
                self.assertEqual(offers(shell, "ellig decode --size "), {"32", "64", "128"})


if __name__ == "__main__":
    unittest.main()
