"""Put a step counter into compiled code: at the start of each function, and in each loop.

This is the quick way to count steps, and it needs no source text. Bytecode changes with each version of Python, and
a wrong guess at it can crash the kernel. So it is used only on versions that it was tested on: see `hooks` for others.

What goes in is the expression `None in counter`. A counter is an iterator that yields None, so each visit
takes one item from it, at the speed of C, and whatever the iterator raises is raised at that spot.
"""

import dis
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType

NEWEST = (3, 15)
OP = dis.opmap
BACKWARD_JUMPS = frozenset(code for name, code in OP.items() if "JUMP_BACKWARD" in name)
# From Python 3.14 this one names an earlier instruction, though it does not loop.
POINTS_BACKWARD = BACKWARD_JUMPS | {OP.get("END_ASYNC_FOR")}


def is_known_python() -> bool:
    return sys.implementation.name == "cpython" and sys.version_info[:2] <= NEWEST


@dataclass(slots=True, eq=False)
class Instruction:
    """One instruction. Positions and sizes are in code units of two bytes."""

    op: int
    arg: int
    line: int | None
    blanks: int = 0  # units after it, where the interpreter keeps its notes
    target: int | None = None  # for a jump: where it led in the original code
    start: int = 0

    @property
    def prefixes(self) -> int:
        """How many EXTENDED_ARG units the argument needs."""
        return max(self.arg.bit_length() - 1, 0) // 8

    @property
    def size(self) -> int:
        return self.prefixes + 1 + self.blanks


def instrumented(code: CodeType, on_call: Iterator[None], on_for: Iterator[None], on_while: Iterator[None]) -> CodeType:
    """The same code, taking an item from a counter on each call and each iteration of a loop."""
    if any(constant is on_call for constant in code.co_consts):  # It was made by code that was being counted.
        return code
    constants = [
        instrumented(constant, on_call, on_for, on_while) if isinstance(constant, CodeType) else constant
        for constant in code.co_consts
    ]
    none, call_counter, for_counter, while_counter = range(len(constants), len(constants) + 4)
    original = _decode(code)
    rewritten: list[Instruction] = []
    replacement: dict[int, Instruction] = {}  # What now stands first at each original position.
    previous_op = None
    started = False
    for position, instruction in original.items():
        group = [instruction]
        inside_yield_from = (previous_op, instruction.op) == (OP["RESUME"], OP["JUMP_BACKWARD_NO_INTERRUPT"])
        if instruction.op in BACKWARD_JUMPS and not inside_yield_from:  # The interpreter relies on that one's shape.
            is_for = instruction.target is not None and original[instruction.target].op == OP["FOR_ITER"]
            group = _tick(none, for_counter if is_for else while_counter, instruction.line) + group
        elif instruction.op == OP["RESUME"] and not started:
            group += _tick(none, call_counter, instruction.line)
            started = True
        replacement[position] = group[0]
        rewritten += group
        previous_op = instruction.op

    end = _lay_out(rewritten, replacement)
    moved = {position: instruction.start for position, instruction in replacement.items()}
    moved[len(code.co_code) // 2] = end
    return code.replace(
        co_code=_encode(rewritten),
        co_consts=(*constants, None, on_call, on_for, on_while),
        co_stacksize=code.co_stacksize + 2,
        co_linetable=_location_table(rewritten, code.co_firstlineno),
        co_exceptiontable=_exception_table(code, moved),
    )


def _tick(none: int, counter: int, line: int | None) -> list[Instruction]:
    return [
        Instruction(OP["LOAD_CONST"], none, line),
        Instruction(OP["LOAD_CONST"], counter, line),
        Instruction(OP["CONTAINS_OP"], 0, line, _contains_blanks()),
        Instruction(OP["POP_TOP"], 0, line),
    ]


def _decode(code: CodeType) -> dict[int, Instruction]:
    """The instructions by position, with EXTENDED_ARG prefixes folded into their arguments."""
    raw = code.co_code
    found: list[Instruction] = []
    start = arg = 0
    for unit, (op, byte, (line, *_)) in enumerate(zip(raw[::2], raw[1::2], code.co_positions(), strict=True)):
        if op == OP["CACHE"]:
            found[-1].blanks += 1
        elif op == OP["EXTENDED_ARG"]:
            arg = (arg | byte) << 8
            continue
        else:
            found.append(Instruction(op, arg | byte, line, start=start))
        start, arg = unit + 1, 0
    ends = [instruction.start for instruction in found[1:]] + [len(raw) // 2]
    for instruction, end in zip(found, ends, strict=True):
        if instruction.op in dis.hasjrel:
            instruction.target = end + (-instruction.arg if instruction.op in POINTS_BACKWARD else instruction.arg)
    return {instruction.start: instruction for instruction in found}


def _lay_out(instructions: list[Instruction], replacement: dict[int, Instruction]) -> int:
    """Give each instruction its position and each jump its distance, and return the total size."""
    while True:  # A longer distance can need a prefix, which moves everything after it.
        end = 0
        for instruction in instructions:
            instruction.start = end
            end += instruction.size
        materialized = True
        for jump in instructions:
            if jump.target is not None:
                distance = abs(replacement[jump.target].start - (jump.start + jump.size))
                materialized = materialized and distance == jump.arg
                jump.arg = distance
        if materialized:
            return end


def _encode(instructions: list[Instruction]) -> bytes:
    raw = bytearray()
    for instruction in instructions:
        for prefix in range(instruction.prefixes, 0, -1):
            raw += bytes([OP["EXTENDED_ARG"], instruction.arg >> 8 * prefix & 255])
        raw += bytes([instruction.op, instruction.arg & 255]) + bytes(2 * instruction.blanks)
    return bytes(raw)


def _location_table(instructions: list[Instruction], line: int) -> bytes:
    """CPython's table of source lines, in its "line but no columns" (13) and "no line" (15) forms."""
    table = bytearray()
    for instruction in instructions:
        new_line, size = instruction.line, instruction.size
        for done in range(0, size, 8):  # An entry covers at most eight units.
            table.append(128 | (15 if new_line is None else 13) << 3 | min(size - done, 8) - 1)
            if new_line is not None:
                change, line = new_line - line, new_line
                table += _with_more_flags(_six_bit_digits(change << 1 if change >= 0 else -change << 1 | 1))
    return bytes(table)


def _exception_table(code: CodeType, moved: dict[int, int]) -> bytes:
    """CPython's table of which handler covers which instructions, with the positions moved."""
    table = bytearray()
    for entry in dis.Bytecode(code).exception_entries:  # type: ignore[attr-defined]
        start, end, handler = (moved[offset // 2] for offset in (entry.start, entry.end, entry.target))
        first_byte = len(table)
        for number in (start, end - start, handler, entry.depth << 1 | entry.lasti):
            table += _with_more_flags(_six_bit_digits(number)[::-1])
        table[first_byte] |= 128
    return bytes(table)


def _six_bit_digits(number: int) -> list[int]:
    """The digits in base 64, lowest first."""
    return [number >> shift & 63 for shift in range(0, max(number.bit_length(), 1), 6)]


def _with_more_flags(digits: list[int]) -> bytes:
    return bytes([digit | 64 for digit in digits[:-1]] + digits[-1:])


@cache
def _contains_blanks() -> int:
    """The number of blanks after CONTAINS_OP depends on the Python version, so look at a real one."""
    return next(each.blanks for each in _decode(compile("a in b", "", "eval")).values() if each.op == OP["CONTAINS_OP"])
