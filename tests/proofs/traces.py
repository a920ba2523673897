"""Reads what record/word.hpp prints, and replays it under a checker's rules.

    begin NAME FACT...
    1 input
    2 OPERATION OPERAND...     an operand is the number of an earlier step, or a constant in hex
    3 item 2 0x01              one of the results of an operation that has several
    end RESULT...

A trace says what was computed, and nothing about what its inputs may be or its results should be.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any


class Unproved(Exception):
    pass


def demand(condition: object, complaint: str) -> None:
    if not condition:
        raise Unproved(complaint)


@dataclass(frozen=True)
class Trace:
    facts: tuple[int, ...] = ()
    lines: tuple[str, ...] = ()

    def run(self, rules: Any, inputs: Sequence[Any], count: int) -> list[Any]:
        """The `count` results. `rules` has a method for each operation, and `constant`."""
        demand(all(hasattr(rules, operation) for operation in self.operations), "an operation has no rule")
        unread = list(reversed(inputs))
        values = {name: rules.constant(int(name, 16)) for name in self.constants}
        for step, operation, *operands in self.steps[:-1]:
            if operation == "input":
                demand(unread, "the trace has too many inputs")
                values[step] = unread.pop()
            elif operation == "item":
                values[step] = values[operands[0]][int(operands[1], 16)]
            else:
                values[step] = getattr(rules, operation)(*[values[name] for name in operands])
        results = self.steps[-1][1:]
        demand(not unread and len(results) == count, "the trace leaves out an input or a result")
        return [values[name] for name in results]

    @cached_property
    def steps(self) -> list[list[str]]:
        steps = [line.split() for line in self.lines]
        demand(steps and steps[-1][0] == "end", "the trace is missing or cut short")
        demand(all(step[0] == str(i) for i, step in enumerate(steps[:-1], 1)), "a step is missing")
        return steps

    @cached_property
    def constants(self) -> set[str]:
        return {word for step in self.steps for word in step if word.startswith("0x")}

    @cached_property
    def operations(self) -> set[str]:
        return {step[1] for step in self.steps[:-1]} - {"input", "item"}


class Traces(dict[str, Trace]):
    """By name. One that was not recorded is empty, and so proves nothing."""

    def __missing__(self, name: str) -> Trace:
        return Trace()

    @staticmethod
    def read(text: str) -> "Traces":
        traces = Traces()
        for part in text.split("begin ")[1:]:
            heading, *lines = part.splitlines()
            name, *facts = heading.split()
            traces[name] = Trace(tuple(map(int, facts)), tuple(lines))
        return traces

    def under(self, folder: str) -> "Traces":
        return Traces({name.removeprefix(f"{folder}/"): self[name] for name in self if name.startswith(f"{folder}/")})


# Each is a function that raises Unproved or returns.
Claims = dict[str, Callable[[], object]]
