"""Reduces an ACO hardware listing to the order that the ILP scheduler chose.

Two listings of one shader were scheduled alike exactly when `scheduled_order` returns equal values
for them. What is dropped, and why, is set out in docs/passes/ilp.md.
"""

from __future__ import annotations

import re

__all__ = ["scheduled_order"]

_BLOCK_LABEL = re.compile(r"BB\d+")
_CLK_COLUMN = re.compile(r"^\(\s*\d+ clk\)\s*")
_LATE_MODIFIER = re.compile(r" wait_(?:exp|vdst|vsrc):\d+")

# Whole instructions that the passes after the scheduler insert.
_ADDED_LATER = re.compile(
    r"""
      (?: s_waitcnt\w* | s_wait_\w+cnt | s_delay_alu | s_clause | s_nop | v_nop ) (?:\ .*)?
    | s_setprio\ imm:[02]
    | null\ =\ s_mov_b32\ 0
    | (?P<vgpr>v\d+)\ =\ v_mov_b32\ (?P=vgpr)
    | v0\ =\ v_xor3_b32\ v0,\ s0,\ s0
    """,
    re.VERBOSE,
)

# In Mesa 25.0 these precede the scheduler.
_ADDED_LATER_IN_26 = re.compile(
    r"""
      s_sendmsg\ sendmsg\(dealloc_vgprs\)
    | (?: s_round_mode | s_denorm_mode ) (?:\ .*)?
    | s_setreg_imm32_b32\ \S+\ imm:(?:14337|1473)
    """,
    re.VERBOSE,
)

# The scheduler orders barriers, but the compiler's own listings no longer contain them.
_NOT_COMPARED = re.compile(r"p_barrier(?:_signal|_wait)?(?: .*)?|//.*")


def _normalise(line: str, release: str) -> str | None:
    """Returns the instruction on this line as the scheduler saw it, or None if it does not count."""
    text = _CLK_COLUMN.sub("", " ".join(line.split()))
    text = _LATE_MODIFIER.sub("", text)
    if not text or _ADDED_LATER.fullmatch(text) or _NOT_COMPARED.fullmatch(text):
        return None
    return None if release != "25.0" and _ADDED_LATER_IN_26.fullmatch(text) else text


def scheduled_order(listing_text: str, release: str) -> dict[str, list[str]]:
    """Maps each block label ("BB0") to its scheduled instructions, in listing order.

    Instructions are the indented lines after a label. They come back without the clk column and
    with single spaces. A block with nothing left maps to an empty list.

    Raises ValueError if a label occurs twice, which means the text holds more than one listing.
    """
    blocks: dict[str, list[str]] = {}
    current: list[str] | None = None
    for line in listing_text.splitlines():
        label = line.rstrip()
        if _BLOCK_LABEL.fullmatch(label):
            if label in blocks:
                raise ValueError(f"{label} occurs twice: expected a single listing")
            current = blocks[label] = []
        elif current is not None and line[:1].isspace():
            instruction = _normalise(line, release)
            if instruction is not None:
                current.append(instruction)
    return blocks
