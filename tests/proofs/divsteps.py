"""What is claimed of inversion and of the quadratic character, which both take divsteps from (½, p, a).

The claims rest on these facts about divsteps themselves. None of them is about the code.

1. After n steps, 2^n·(f, g) is an integer matrix times the first (f, g). Its determinant is 2^n, and the absolute
   values in each of its rows sum to at most 2^n. So the larger of |f| and |g| never grows. This is by induction on n.
2. Two starting points with the same δ, and the same (f, g) modulo 2^m, take the same branches for m steps. After n of
   those steps they still agree modulo 2^(m − n). This too is by induction.
3. From δ = ½ and 0 ≤ g ≤ f ≤ 2^b, n steps reach g = 0 and f = ±gcd(f, g) if 4096n > 9437b. This is the bound of
   Bernstein and others, "Accelerating and verifying constant-time modular inversion".
4. If n more steps end at (±1, 0), then by 1, (f, g) is ± a column of their matrix's adjugate. So |f| and |g| are at
   most 2^n.
"""

import random
from collections.abc import Callable
from functools import partial, reduce
from itertools import count
from typing import Any, NamedTuple

import bits
import bitvectors
import z3
from bitvectors import Term, bit, mask, prove, unknowns, word
from integers import ONES, Integer, Words, join
from published import MODULI
from traces import Claims, Trace, Traces, demand

STEPS = 18  # in a run
LOW_BITS = STEPS + 2  # of f and g that a run reads; the symbol needs three bits of f in the last step
ENTRIES = 21, 41  # the places in a word of the two entries of its row of the matrix
LIMBS, LIMB_BITS = 9, 30
ANY_MODULUS = [0xABCDE0, 0xABCDE1, 0xABCDE2, 0xABCDE3]  # these words stand for any modulus


class State(NamedTuple):
    f: Term
    g: Term
    zeta: Term  # −δ − ½
    pairs: Term  # the XOR of f ∧ f′ over the steps so far, where a step takes f to f′
    singles: Term  # the XOR of f′

    def after_step(self) -> "State":
        """The definition. By fact 1 nothing wraps, if f and g start below 2^62."""
        f, g, zeta, pairs, singles = self
        swap = z3.And(zeta < 0, bit(g, 0))
        next_f = z3.If(swap, g, f)
        next_g = z3.If(swap, g - f, z3.If(bit(g, 0), g + f, g)) >> 1
        return State(next_f, next_g, z3.If(swap, -zeta - 2, zeta - 1), pairs ^ f & next_f, singles ^ next_f)


class Lockstep:
    """Runs a trace beside the definition's steps, because all of them at once are too much for the solver.

    Sample inputs suggest which words of the trace equal a word of the definition. Each such equality is then proved
    for all inputs, and the definition's word takes the place of the trace's. A wrong guess can only fail the proof.
    """

    def __init__(self, inputs: list[Term], start: State) -> None:
        source = random.Random(1)
        self.samples = [z3.Model() for _ in range(32)]
        for sample in self.samples:
            values = source.getrandbits(64), source.getrandbits(64), source.randrange(-3, 3)
            for unknown, value in zip(inputs, values, strict=True):
                sample.update_value(unknown, word(value))

        self.last = start
        self.definitions: list[list[Term]] = []
        self.candidates: dict[tuple[int, ...], tuple[Term, int]] = {}
        for step in range(STEPS):
            terms, self.last = self.last.after_step(), State(*unknowns(5))
            self.definitions.append([unknown == term for unknown, term in zip(self.last, terms, strict=True)])
            for sample in self.samples:
                for unknown, term in zip(self.last, terms, strict=True):
                    sample.update_value(unknown, sample.eval(term))
            for candidate in *self.last, mask(bit(self.last.g, 0)):
                self.candidates.setdefault(self._values(candidate), (candidate, step))

    def __getattr__(self, operation: str) -> Callable[..., Term]:
        rule = getattr(bitvectors.Words(), operation)
        return lambda *operands: self._replaced(rule(*operands))

    def _replaced(self, term: Term) -> Term:
        if not (match := self.candidates.get(self._values(term))):
            return term
        candidate, step = match
        definitions = self.definitions[step] + self.definitions[0]  # after the first step, `singles` is f
        prove(term == candidate, "a step differs from the definition", *definitions)
        return candidate

    def _values(self, term: Term) -> tuple[int, ...]:
        return tuple(sample.eval(term, model_completion=True).as_long() for sample in self.samples)


def run(trace: Trace) -> None:
    """A run takes divsteps on two stand-ins, which are the low bits of f and g with one high bit added to each.

    By fact 2 they take the branches that f and g would. So by fact 1, each ends as the result for those low bits
    alone, plus its row of the matrix at the places in ENTRIES.
    """
    f, g, zeta = inputs = unknowns(3)
    lockstep = Lockstep(
        inputs, State(f + (1 << ENTRIES[0] + STEPS), g + (1 << ENTRIES[1] + STEPS), zeta, *[word(0)] * 2)
    )
    results = trace.run(lockstep, inputs, 5)
    demand(all(map(z3.eq, results, lockstep.last)), "the run differs from the definition")


def matrix(trace: Trace) -> None:
    """The entries are unpacked exactly, for all values that fact 1 allows."""
    rows = [unknowns(3), unknowns(3)]
    limits = [2**LOW_BITS - 1, 2**STEPS, 2**STEPS]
    bounds = [z3.And(-limit <= x, x <= limit) for row in rows for x, limit in zip(row, limits, strict=True)]
    found = trace.run(bitvectors.Words(), [low + (u << ENTRIES[0]) + (v << ENTRIES[1]) for low, u, v in rows], 4)
    for entry, expected in zip(found, rows[0][1:] + rows[1][1:], strict=True):
        prove(entry == expected << LIMB_BITS - STEPS, "an entry of the matrix is wrong", *bounds)


def to_limbs(trace: Trace) -> None:
    words = unknowns(4)
    number = z3.ZeroExt(LIMB_BITS, bitvectors.join(words))
    for limb, start in zip(trace.run(bitvectors.Words(), words, LIMBS), count(0, LIMB_BITS), strict=False):
        prove(limb == z3.ZeroExt(64 - LIMB_BITS, z3.Extract(start + LIMB_BITS - 1, start, number)), "a limb is wrong")


def run_count(traces: Traces) -> int:
    return sum(step[1] == "take_steps" for step in traces["walk"].steps)


def enough_steps(traces: Traces) -> None:
    steps, size = STEPS * run_count(traces), max(MODULI.values()).bit_length()
    demand(4096 * steps > 9437 * size, f"the published bound does not show that {steps} steps are enough")


class Applying(Words):
    """The rules for a pair of numbers in limbs, to which the matrix of one run after another is applied."""

    pair: list[Integer]
    bound: int  # on the absolute value of both numbers
    current_run: list[Any]

    def multiply_signed(self, x: Integer, y: Integer) -> Integer:
        return self._fitting(x, -(2**31), 2**31 - 1) * self._fitting(y, -(2**31), 2**31 - 1)

    def matrix(self, f: object, g: object) -> list[Integer]:
        demand([f, g] == self.current_run[:2], "the matrix is not that of this run")
        self.entries = [self.unknown(-(2**LIMB_BITS), 2**LIMB_BITS) for _ in range(4)]
        return self.entries

    def before_apply(self, *limbs: Integer) -> list[Integer]:
        """The limbs in use must hold the whole of each number, although the top one may have been dropped."""
        numbers = self._numbers(limbs)
        for number, value in zip(numbers, self.pair, strict=True):
            demand(self._value(number).terms == value.terms, "the limbs do not hold the number")
            number[-1] = number[-1].within(*self._top_range(len(number)))
        self.old_top = numbers[0][-1]
        return numbers[0] + numbers[1]

    def after_apply(self, *limbs: Integer) -> list[Integer]:
        """Checks the results, and then forgets all but their bounds."""
        u, v, q, r = self.entries
        for number, (left, right) in zip(self._numbers(limbs), ((u, v), (q, r)), strict=True):
            self._check_excess(self._value(number) * 2**LIMB_BITS - left * self.pair[0] - right * self.pair[1])
        self._advance()
        size = len(limbs) // 2
        ranges = [(0, 2**LIMB_BITS - 1)] * (size - 1) + [self._top_range(size)]
        numbers = [[self.unknown(*limits) for limits in ranges] for _ in range(2)]
        self.pair, self.new_top = [self._value(number) for number in numbers], numbers[0][-1]
        self.known.clear()
        return numbers[0] + numbers[1]

    def _check_excess(self, excess: Integer) -> None:
        """The excess is 2^LIMB_BITS times a new number, less the matrix's row times the old pair."""
        raise NotImplementedError

    def _advance(self) -> None:
        """Sets the bound for after a run."""
        raise NotImplementedError

    def _numbers(self, limbs: tuple[Integer, ...]) -> list[list[Integer]]:
        numbers = [list(limbs[: len(limbs) // 2]), list(limbs[len(limbs) // 2 :])]
        lower = numbers[0][:-1] + numbers[1][:-1]
        demand(all(0 <= limb.least and limb.most < 2**LIMB_BITS for limb in lower), "a limb is out of range")
        return numbers

    def _value(self, number: list[Integer]) -> Integer:
        return join(number, count(0, LIMB_BITS))

    def _top_range(self, size: int) -> tuple[int, int]:
        return -self.bound >> LIMB_BITS * (size - 1), self.bound >> LIMB_BITS * (size - 1)

    def _is_limb(self, x: Integer) -> bool:
        return not self.divide(x, 2**LIMB_BITS)[0].terms


class Walk(Applying):
    """The pair is (f, g). Its bound is from facts 1 and 4, and so needs 0 < a < p, with p prime."""

    def __init__(self, runs: int) -> None:
        super().__init__()
        self.bound, self.steps_left = 2**256 - 1, STEPS * runs
        self.a = [object() for _ in range(4)]
        self.first_limbs = [[self.unknown(0, 2**LIMB_BITS - 1) for _ in range(LIMBS)] for _ in range(2)]
        self.pair = [self._value(number) for number in self.first_limbs]
        self.zeta: object = Integer.of(-1)
        self.events: list[str] = []

    def to_limbs(self, *words: object) -> list[Integer]:
        demand(list(words) in (self.a, [*map(Integer.of, ANY_MODULUS)]), "the walk does not start from (p, a)")
        return self.first_limbs[list(words) == self.a]

    def take_steps(self, f: Integer, g: Integer, zeta: object) -> list[object]:
        for low, value in zip((f, g), self.pair, strict=True):
            is_congruent = (low - value).lowest_bit() >= 2**LOW_BITS
            demand(is_congruent and 0 <= low.least and low.most < 2**LOW_BITS, "a run starts from the wrong bits")
        demand(zeta == self.zeta, "a run starts from the wrong δ")
        self.current_run, self.zeta = [object() for _ in range(4)], object()
        self.events.append("run")
        return [*self.current_run, self.zeta]

    def observe(self, *words: Any) -> None:
        """A top limb has the sign of its number."""
        *its_run, was, now = words
        demand(its_run == self.current_run, "the observer is shown another run")
        demand(was.terms == self.old_top.terms and now == self.new_top, "the observer is not shown the signs of f")
        demand(all(-(2**63) <= top.least and top.most < 2**63 for top in (was, now)), "a sign may be lost")
        self.events.append("observe")

    def _check_excess(self, excess: Integer) -> None:
        """The quotient is rounded down. By fact 1 there is nothing to round."""
        demand(self._is_limb(excess * -1), "f or g is not the matrix times the pair")

    def _advance(self) -> None:
        self.steps_left -= STEPS
        self.bound = min(self.bound, 2**self.steps_left)
        self.events.append("apply")


def walk(traces: Traces) -> None:
    rules = Walk(run_count(traces))
    traces["walk"].run(rules, rules.a, 1)
    demand(rules.events == ["run", "apply", "observe"] * run_count(traces), "a run is not applied and observed once")


class Inverse(Applying):
    """The pair is (d, e). It starts as (0, 1) and gets each matrix modulo p, so (d, e)·a ≡ (f, g) throughout."""

    def __init__(self, p: int) -> None:
        super().__init__()
        self.p, self.a = p, [object() for _ in range(4)]
        self.pair, self.bound = [Integer.of(0), Integer.of(1)], 1
        self.events: list[str] = []

    def constant(self, value: int) -> Integer:
        return Integer.of(value) if value > ONES else super().constant(value)

    def to_words(self, a: list[object]) -> list[object]:
        return a

    def from_words(self, *words: Integer) -> Integer:
        number = join(map(self._bits, words), count(0, 64))
        demand(number.most < self.p, "a number may be too large for the field to read")
        return number

    def walk(self, *words: object) -> None:
        demand(words == (*self.a, Integer.of(self.p)), "the walk does not start from (p, a)")
        self.events.append("walk")

    def next_run(self) -> list[object]:
        self.current_run, self.sign_word = [object() for _ in range(5)], self.unknown(-(2**63), 2**63 - 1)
        self.events.append("run")
        return [*self.current_run, self.sign_word]

    def blend(self, condition: Integer, yes: Integer, no: Integer) -> Integer:
        return no + (no - yes) * self._fitting(condition, -1, 0)

    sum, difference, product = Words.add, Words.subtract, Words.multiply

    def _check_excess(self, excess: Integer) -> None:
        demand(all(c % self.p == 0 for c in excess.terms.values()), "d or e is not the matrix times the pair, modulo p")
        multiple = self.polynomial({monomial: c // self.p for monomial, c in excess.terms.items()})
        demand(self._is_limb(multiple), "too large a multiple of p is added")

    def _advance(self) -> None:
        """By fact 1 the matrix does not enlarge the pair, and the multiple adds less than p."""
        self.bound += self.p
        self.events.append("apply")


def inverse(p: int, traces: Traces, runs: int) -> None:
    """The result is d with the sign of the last f, which is ±1. The walk's proof leaves out a = 0, so that is tried."""
    rules = Inverse(p)
    [result] = traces["inverse"].run(rules, [rules.a], 1)
    demand(rules.events == ["walk"] + ["run", "apply"] * runs, "a run is not applied once")
    sign = rules.divide(rules.sign_word, 2**63)[0] * 2 + 1
    demand(result.terms == (rules.pair[0] * sign).terms, "the result is not ±d")
    demand(traces["zero/32"].facts == traces["zero/64"].facts == (0, 0, 0, 0, 2**23), "the inverse of 0 is not 0")


def flip_terms(at: Callable[[Any, int], Any], f: Any, pairs: Any, singles: Any, was: Any, now: Any) -> list[list[Any]]:
    """Whether a run changes the sign of the Jacobi symbol (g / |f|), as an XOR of ANDs of the bits at(word, place)."""
    terms = [[at(pairs, 1)], [at(singles, 2)], [at(pairs, 63)], [at(singles, 63)]]
    return terms + [[at(x, 63), at(y, 63)] for x in (was, now) for y in (now, f)]


def flips_follow_reciprocity() -> None:
    """By induction on the steps of a run, `flip_terms` says whether the symbol has changed.

    The words `true_f` and `true_g` have the sign and the three low bits of the whole numbers. By fact 2, the stand-ins
    share those low bits wherever they are read.

    Their signs are related too. The stand-in for f has the sign of its row's second entry, or of the first if that is
    0. So it has the sign that f would have if the run had started from (ε, 1), for any small enough ε > 0. The
    determinant of the true pair and that pair starts with the sign of f. Each step halves it, so it keeps that sign.
    """

    def flipped(state: State, now: Term) -> Term:
        return reduce(z3.Xor, map(z3.And, flip_terms(bit, state.f, state.pairs, state.singles, was, now)))

    def two_is_no_square(n: Term) -> Term:
        return z3.Or(n & 7 == 3, n & 7 == 5)

    state, (was, true_f, true_g) = State(*unknowns(5)), unknowns(3)
    complaint = "the symbol's formula differs from quadratic reciprocity"
    prove(z3.Not(flipped(state, was)), complaint, state.pairs == 0, state.singles == 0)

    # A swap takes (g / |f|) to (2 / |g|)·(−f / |g|). Any other step takes it to (2 / |f|)·(g / |f|).
    swap = z3.And(state.zeta < 0, bit(true_g, 0))
    reciprocity = z3.Xor(z3.And(-true_f & 3 == 3, true_g & 3 == 3), z3.And(true_f > 0, true_g < 0))
    flips = z3.If(swap, z3.Xor(two_is_no_square(true_g), reciprocity), two_is_no_square(true_f))

    # The determinant is true_f·g − true_g·f. When the two products have opposite signs, it has that of the first.
    first, second = true_f ^ state.g < 0, true_g ^ state.f < 0
    determinant = z3.Implies(z3.And(swap, first != second), first == (was < 0))
    low_bits = bit(true_f, 0), (true_f ^ state.f) & 7 == 0, (true_g ^ state.g) & 7 == 0
    after = flipped(state.after_step(), z3.If(swap, true_g, true_f))
    prove(after == z3.Xor(flipped(state, true_f), flips), complaint, determinant, *low_bits)


class Character(bits.Words):
    def __init__(self, p: int) -> None:
        self.p, self.a = p, [object() for _ in range(4)]
        self.unused = count()
        self.zero_bit = self._unknown_bit()
        self.runs: list[list[bits.Bits]] = []
        self.walks = 0

    def constant(self, value: int) -> Any:
        return value if value > ONES else super().constant(value)

    def to_words(self, a: list[object]) -> list[object]:
        return a

    def is_zero(self, *words: object) -> bits.Bits:
        demand(list(words) == self.a, "another number is compared with 0")
        return (self.zero_bit,) * 64

    def walk(self, *words: object) -> None:
        demand(words == (*self.a, self.p), "the walk does not start from (p, a)")
        self.walks += 1

    def next_run(self) -> list[bits.Bits]:
        self.runs.append([tuple(self._unknown_bit() for _ in range(64)) for _ in range(6)])
        return self.runs[-1]

    def _unknown_bit(self) -> bits.Bit:
        return frozenset([1 << next(self.unused)])


def is_square(p: int, trace: Trace, runs: int) -> None:
    """The walk ends at (0 / 1) = 1. So a is a square if the symbol changed an even number of times, or if a is 0."""
    rules = Character(p)
    [result] = trace.run(rules, [rules.a], 1)
    demand(rules.walks == 1 and len(rules.runs) == runs, "a run is left out")
    terms = [term for f, _, *others in rules.runs for term in flip_terms(tuple.__getitem__, f, *others)]
    negative = bits.sum_of_products((term[0], term[-1]) for term in terms)
    expected = bits.ONE ^ bits.sum_of_products([(negative, bits.ONE ^ rules.zero_bit)])
    demand(result == (expected,) * 64, "the result is not the Jacobi symbol")


def claims(traces: Traces) -> Claims:
    result: Claims = {
        "run": partial(run, traces["run"]),
        "run/four_lanes": partial(run, traces["run/four_lanes"]),
        "matrix": partial(matrix, traces["matrix"]),
        "to_limbs": partial(to_limbs, traces["to_limbs"]),
        "enough_steps": partial(enough_steps, traces),
        "walk": partial(walk, traces),
        "reciprocity": flips_follow_reciprocity,
    }
    for index, (name, p) in enumerate(MODULI.items()):
        own = traces.under(str(index))
        result[f"{name}/inverse"] = partial(inverse, p, own, run_count(traces))
        if name.endswith("Prime"):
            result[f"{name}/is_square"] = partial(is_square, p, own["is_square"], run_count(traces))
    return result
