"""The benchmark's results, printed as they come and kept as Markdown."""

METHOD = """\
`tests/run bench --publish` wrote this page, on {machine}, with the `{kernel}` kernel and {compiler}. Each figure is the
best of {rounds} runs that take turns with the peer's, pinned to one core unless it says otherwise.

In batches, ellig's time is that of the whole process with `-j 1`, divided by the number of records. It reads and writes
files of hex on a tmpfs. Every record is different, and so is each key that `verify` and `derive` read. Messages have 32
bytes, and only ECDSA's are prehashed. The [peers](peers/README.md) are built for this CPU and timed inside their own
process, with no input or output. Where there are several, the fastest counts. The targets for AVX2 are set for a Zen 3,
and those for AVX-512 for a Zen 5; a Zen 4 runs 512-bit operations in halves. Cycles are nanoseconds times a clock rate
that is measured with a chain of dependent additions.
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
