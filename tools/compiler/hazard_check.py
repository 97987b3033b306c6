"""Tools for comparing a hazard pass with the real compiler's.

    result = your_hazard_pass(strip_mitigations(final_listing, gpu, release))
    assert comparable(result) == comparable(final_listing)

Both functions take one hardware listing, with or without clk columns, made with or without
force-waitdeps. Lines that are not instructions are recognised by not being indented.
"""
from __future__ import annotations

import re
from dataclasses import dataclass, field

__all__ = ["comparable", "strip_mitigations"]

_GENERATIONS = {
    "polaris10": "8", "vega10": "9", "navi10": "10", "navi21": "10.3",
    "navi31": "11", "gfx1150": "11.5", "gfx1201": "12",
}
_ADDED_LATER = ("s_delay_alu", "s_clause")
_FULL_WAIT = "s_waitcnt_depctr va_vdst(0) va_sdst(0) va_ssrc(0) holt_cnt(0) vm_vsrc(0) va_vcc(0) sa_sdst(0)"
_STORE_WAIT = "s_waitcnt_vscnt null imm:0"
_SOURCE_WAIT = "s_waitcnt_depctr vm_vsrc(0)"
_EXPORT_PRIORITY = ("s_setprio imm:0", "s_setprio imm:2", "s_waitcnt_expcnt null imm:0")
_VECTOR_MEMORY = ("buffer_", "tbuffer_", "image_", "global_", "scratch_")
_BRANCHES = ("s_branch", "s_cbranch_", "s_subvector_loop_", "s_setpc_", "s_swappc_", "s_getpc_", "s_call_")

_CLK = re.compile(r"^\s*\(\s*\d+ clk\)\s*")
_LABEL = re.compile(r"BB\d+")
_LINEAR_PREDS = re.compile(r"linear preds:([^/]*)/")
_SELF_MOVE = re.compile(r"(v\d+) = v_mov_b32 \1")
_LDS_DIRECT_WAITS = re.compile(r" wait_v(?:dst|src):\d+")
_SCALAR = re.compile(r"\bs\[?(\d+)(?:-(\d+))?\b(?!:)|\b(vcc|exec|m0)")


@dataclass
class _Instruction:
    line: int  # index into the listing's lines
    text: str  # no clk column, single spaces

    @property
    def opcode(self) -> str:
        return self.text.split(" = ", 1)[-1].split(" ", 1)[0]


@dataclass
class _Block:
    preds: list[str] = field(default_factory=list)
    instructions: list[_Instruction] = field(default_factory=list)


def comparable(listing_text: str) -> dict[str, list[str]]:
    """Maps each block label to its instructions: no clk columns, s_delay_alu or s_clause, single spaces."""
    blocks = _parse(listing_text.splitlines())
    return {label: [i.text for i in block.instructions] for label, block in blocks.items()}


def strip_mitigations(listing_text: str, gpu: str, release: str) -> str:
    """Turns a final listing back into the hazard pass's input.

    Removes what the pass added, what later passes added (s_delay_alu, s_clause) and the clk columns,
    which would be stale. Every line that is not an instruction is kept as it is.
    """
    if gpu not in _GENERATIONS:
        raise ValueError(f"unknown GPU {gpu!r}; expected one of {', '.join(_GENERATIONS)}")
    lines = listing_text.splitlines()
    blocks = _parse(lines)
    kept = {
        instruction.line
        for block in blocks.values()
        for index, instruction in enumerate(block.instructions)
        if not _is_mitigation(blocks, block, index, _GENERATIONS[gpu], release)
    }
    result = []
    for number, line in enumerate(lines):
        if number in kept:
            result.append("\t" + _LDS_DIRECT_WAITS.sub("", _CLK.sub("", line).strip()))
        elif not _is_instruction(line):
            result.append(line)
    return "".join(line + "\n" for line in result)


def _is_instruction(line: str) -> bool:
    return line[:1].isspace() and bool(line.strip()) and not line.lstrip().startswith((";", "//"))


def _parse(lines: list[str]) -> dict[str, _Block]:
    """Splits a listing into blocks, leaving out s_delay_alu and s_clause."""
    blocks: dict[str, _Block] = {}
    label = "BB0"
    for number, line in enumerate(lines):
        if _LABEL.fullmatch(line.rstrip()):
            label = line.rstrip()
            blocks.setdefault(label, _Block())
        elif _is_instruction(line):
            instruction = _Instruction(number, " ".join(_CLK.sub("", line).split()))
            if instruction.opcode not in _ADDED_LATER:
                blocks.setdefault(label, _Block()).instructions.append(instruction)
        elif preds := _LINEAR_PREDS.search(line):
            blocks.setdefault(label, _Block()).preds = _LABEL.findall(preds[1])
    return blocks


def _is_mitigation(blocks: dict[str, _Block], block: _Block, index: int, generation: str, release: str) -> bool:
    instruction = block.instructions[index]
    text, opcode = instruction.text, instruction.opcode
    if release != "25.0":
        if text == _SOURCE_WAIT:
            return _source_wait_is_mitigation(blocks, block, index, generation)
        if opcode == "s_nop" and generation in ("10", "10.3"):
            return True
    if opcode in ("s_waitcnt_depctr", "v_nop"):
        return True
    if opcode == "s_nop":
        # Longer ones on GFX12 are deliberate pauses in the transform feedback code.
        return generation in ("8", "9") or text == "s_nop"
    if generation == "10":
        if text == _STORE_WAIT:
            return _store_wait_is_mitigation(blocks, block, index)
        return text == "null = s_mov_b32 0" or bool(_SELF_MOVE.fullmatch(text))
    if generation == "11.5" and text in _EXPORT_PRIORITY:
        return True
    return generation in ("11", "11.5") and text == "v0 = v_xor3_b32 v0, s0, s0"


def _source_wait_is_mitigation(blocks: dict[str, _Block], block: _Block, index: int, generation: str) -> bool:
    """Tells the hazard pass's vm_vsrc(0) from the identical one that workgroup barriers get after 25.0."""
    after = [i for i in block.instructions[index + 1:] if i.text not in (_STORE_WAIT, "null = s_mov_b32 0")]
    if not after or generation == "10.3":
        return False
    if after[0].opcode.startswith(("s_setpc_", "s_swappc_", "s_call_")):
        return True
    if generation != "10":
        return generation != "12" and after[0].opcode.startswith("lds_")
    written = _scalars(after[0].text.rpartition(" = ")[0]) if after[0].opcode.startswith("s_") else set()
    return bool(written) and _memory_still_reads(blocks, block, index, written)


def _scalars(text: str) -> set[str]:
    return {name or f"s{n}" for first, last, name in _SCALAR.findall(text)
            for n in range(int(first or 0), int(last or first or 0) + 1)}


def _memory_still_reads(blocks: dict[str, _Block], start: _Block, index: int, registers: set[str]) -> bool:
    """Whether on some path a memory access reads one of the registers, with no VALU or vm_vsrc(0) since."""
    pending = [(start.instructions[:index], start.preds)]
    seen: set[str] = set()
    while pending:
        instructions, preds = pending.pop()
        for instruction in reversed(instructions):
            opcode = instruction.opcode
            if "vm_vsrc(0)" in instruction.text or (opcode.startswith("v_") and not opcode.startswith("v_interp_")):
                break
            if (_memory_kind(instruction) or opcode.startswith("flat_")) and registers & (_scalars(instruction.text) | {"exec"}):
                return True
        else:
            pending += [(blocks[label].instructions, blocks[label].preds) for label in preds if label in blocks and label not in seen]
            seen.update(preds)
    return False


def _store_wait_is_mitigation(blocks: dict[str, _Block], block: _Block, index: int) -> bool:
    """Tells LdsBranchVmemWARHazard's wait from the identical one that memory barriers get."""
    before, after = block.instructions[:index], block.instructions[index + 1:]
    if not after:
        return False
    if before and before[-1].text == _FULL_WAIT and after[0].text == _FULL_WAIT:
        # With force-waitdeps, an instruction has more full waits in front of it the older it is.
        return _leading_full_waits(after) < _leading_full_waits(before[::-1])
    if after[0].opcode == "s_setpc_b64":
        return True
    kind = _memory_kind(after[0])
    return kind is not None and _other_kind_across_branch(blocks, block, index, kind)


def _leading_full_waits(instructions: list[_Instruction]) -> int:
    return next((n for n, i in enumerate(instructions) if i.text != _FULL_WAIT), len(instructions))


def _memory_kind(instruction: _Instruction) -> str | None:
    if instruction.opcode.startswith("ds_"):
        return "lds"
    return "vmem" if instruction.opcode.startswith(_VECTOR_MEMORY) else None


def _other_kind_across_branch(blocks: dict[str, _Block], start: _Block, index: int, kind: str) -> bool:
    """Whether on some path the nearest earlier memory access is of the other kind and behind a branch."""
    pending = [(start.instructions[:index], start.preds, False)]
    seen: set[tuple[str, bool]] = set()
    while pending:
        instructions, preds, branched = pending.pop()
        for instruction in reversed(instructions):
            found = _memory_kind(instruction)
            if found and found != kind and branched:
                return True
            if found or instruction.text == _STORE_WAIT:
                break
            branched = branched or instruction.opcode.startswith(_BRANCHES)
        else:
            for label in preds:
                if label in blocks and (label, branched) not in seen:
                    seen.add((label, branched))
                    pending.append((blocks[label].instructions, blocks[label].preds, branched))
    return False
