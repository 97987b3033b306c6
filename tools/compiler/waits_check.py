"""Turns a final ACO listing back into the input of the wait, delay and clause passes.

Every function takes and returns listing text. conform.py shows
what each result is compared with. Nothing here knows how the passes decide anything.
"""
from __future__ import annotations

import re
from collections.abc import Callable

WAITS = ("s_waitcnt", "s_waitcnt_vscnt", "s_wait_loadcnt", "s_wait_storecnt", "s_wait_samplecnt",
         "s_wait_bvhcnt", "s_wait_expcnt", "s_wait_dscnt", "s_wait_kmcnt", "s_wait_loadcnt_dscnt",
         "s_wait_storecnt_dscnt")
_LATER = ("s_delay_alu", "s_clause", "s_nop", "v_nop", "s_waitcnt_depctr", "s_waitcnt_expcnt")
_BARRIERS = ("s_barrier", "s_barrier_signal")
_SOURCE_WAIT = "\ts_waitcnt_depctr vm_vsrc(0)"
_DEALLOCATE = "\ts_sendmsg sendmsg(dealloc_vgprs)"
_GFX10 = ("navi10", "navi12", "navi14")

_CLK = re.compile(r"^\t\(\s*\d+ clk\)\s*")
_OPCODE = re.compile(r"^\t(?:[^=]*= )?(\w+)")
_MEMORY = re.compile(r"s_load|s_buffer_|t?buffer_|image_|global_|flat_|scratch_|ds_|exp$|s_sendmsg|s_wait_event")
_REGISTER = re.compile(r"\b([sv])\[?(\d+)(?:-(\d+))?\b(?!:)")
_EXPORT_WAIT = re.compile(r"\t(s_waitcnt expcnt\(\d\)|s_wait_expcnt .*)")
_SELF_MOVE = re.compile(r"\t(v\d+) = v_mov_b32 \1$")


def _opcode(line: str) -> str:
    found = _OPCODE.match(line)
    return found[1] if found else ""


def _blocks(text: str) -> dict[str, list[str]]:
    """The lines under each block label, without clk columns or the summary. "" holds the heading."""
    blocks: dict[str, list[str]] = {"": []}
    label = ""
    for line in text.splitlines():
        if re.fullmatch(r"BB\d+", line):
            label = line
            blocks[label] = []
        elif line.startswith(("\t", "/* logical")) or (line and not label):
            blocks[label].append(_CLK.sub("\t", line).rstrip())
    return blocks


def _text(blocks: dict[str, list[str]]) -> str:
    return "".join(f"{line}\n" for label, lines in blocks.items() for line in [label, *lines] if line)


def _without(text: str, opcodes: tuple[str, ...]) -> str:
    return _text({label: [line for line in lines if _opcode(line) not in opcodes]
                  for label, lines in _blocks(text).items()})


def strip_clauses(listing_text: str) -> str:
    """The input of clause formation."""
    return _without(listing_text, ("s_clause",))


def strip_delays(listing_text: str) -> str:
    """The input of delay insertion. Clauses go too: they are formed between inserting and combining."""
    return _without(listing_text, ("s_delay_alu", "s_clause"))


def after_waits(listing_text: str, gpu: str, release: str) -> str:
    """The output of wait insertion: the listing without the instructions that later passes added."""
    later = _LATER + (("s_setprio",) if gpu.startswith("gfx115") else ())
    blocks = {label: [line for n, line in enumerate(lines)
                      if _opcode(line) not in later or (release != "25.0" and _is_barrier_source_wait(lines, n, gpu))]
              for label, lines in _blocks(listing_text).items()}
    if gpu in _GFX10:
        blocks = {label: [line for line in lines if line != "\tnull = s_mov_b32 0" and not _SELF_MOVE.match(line)]
                  for label, lines in blocks.items()}
    return _text(blocks)


def _is_barrier_source_wait(lines: list[str], at: int, gpu: str) -> bool:
    """GFX11's hazard pass writes vm_vsrc(0) too, before LDS-direct loads. GFX10's are left to ambiguous_waits."""
    if lines[at] != _SOURCE_WAIT:
        return False
    following = next((op for op in map(_opcode, lines[at + 1:]) if op not in _LATER), "")
    return gpu.startswith("gfx12") or not following.startswith("lds_")


def ambiguous_waits(gpu: str, release: str) -> tuple[str, ...]:
    """Waits that the hazard pass writes too, so that comparing wait insertion alone must ignore them."""
    if gpu not in _GFX10:
        return ()
    return ("s_waitcnt_vscnt",) if release == "25.0" else ("s_waitcnt_vscnt", "s_waitcnt_depctr")


def strip_waits(listing_text: str, gpu: str, ra_text: str, release: str) -> str:
    """The input of wait insertion. Given the case's ra.aco, its p_barrier lines are put back."""
    blocks, before = _blocks(after_waits(listing_text, gpu, release)), _blocks(ra_text)
    unread: set[str] = set()
    one_unit = gpu not in ("polaris10", "vega10") and bool(re.search(r"ds_\w+ .*storage:shared", listing_text))
    for label, lines in blocks.items():
        if not label or "discard_early_exit" in lines[0]:  # such a block is born with its waits
            continue
        if release != "25.0":  # the wait pass now adds the message; GFX10's vm_vsrc(0) may be the hazard pass's
            lines = [line for line in lines if line != _DEALLOCATE and not (line == _SOURCE_WAIT and gpu in _GFX10)]
        if ra_text:
            known = (lines, before.get(label, []), _first_reads(lines, unread))
            for at, barrier in reversed(_barriers(*known) if release == "25.0" else _deferring_barriers(*known, one_unit)):
                lines.insert(at, barrier)
        blocks[label] = [re.sub(r" wait_exp:\d", "", line) for line in lines if _opcode(line) not in WAITS and line != _SOURCE_WAIT]
    return _text(blocks)


def _registers(text: str) -> set[str]:
    return {f"{bank}{n}" for bank, first, last in _REGISTER.findall(text)
            for n in range(int(first), int(last or first) + 1)}


def _first_reads(lines: list[str], unread: set[str]) -> set[int]:
    """The lines that first mention a loaded register. `unread` carries on from block to block."""
    found = set()
    for i, line in enumerate(lines):
        mentioned = _registers(line)
        if mentioned & unread:
            found.add(i)
        unread -= mentioned
        if _MEMORY.match(_opcode(line)):
            unread |= _registers(line.rpartition(" = ")[0])
    return found


def _barriers(lines: list[str], ra_lines: list[str], first_reads: set[int]) -> list[tuple[int, str]]:
    """Memory instructions and barriers keep their order after RA, which gives each barrier its gap.

    ALU instructions do not, so only a wait can show where in the gap it stood: the likeliest is one
    for stores, then one that guards no loaded register, then the last.
    """
    opcodes = [_opcode(line) for line in lines]
    order = [line for line in ra_lines if _opcode(line) == "p_barrier" or _MEMORY.match(_opcode(line))]
    placed, start = [], 1

    def find(wanted: Callable[[str], bool], since: int) -> int:
        return next((i for i in range(since, len(lines)) if wanted(opcodes[i])), len(lines))

    for n, line in enumerate(order):
        if _opcode(line) != "p_barrier":
            start = min(find(_opcode(line).__eq__, start) + 1, len(lines))
            continue
        following = next((op for op in map(_opcode, order[n:]) if op != "p_barrier"), "s_endpgm")
        end = find((following, *_BARRIERS).__contains__, start)
        waits = [i for i in range(start, end) if opcodes[i] in WAITS and not _EXPORT_WAIT.fullmatch(lines[i])]
        stores = [i for i in waits if re.search("vscnt|storecnt", lines[i])]
        orphans = [i for i in waits if find(lambda op: op not in WAITS, i) not in first_reads]
        start = (stores or orphans or waits[-1:] or [start])[0]
        placed.append((start, line))
        if "exec_scope:workgroup" in line and end < len(lines) and opcodes[end] in _BARRIERS:
            start = end + 1
    return placed


def _deferring_barriers(lines: list[str], ra_lines: list[str], first_reads: set[int], one_unit: bool) -> list[tuple[int, str]]:
    """As _barriers, for releases in which only a barrier with an execution scope leaves a wait where it stood.

    Any other does the same wherever it is in its gap, and goes first. For the rest the likeliest place is a
    vm_vsrc(0), then a wait for stores, then one that guards no loaded register, then the last. But on
    RDNA a workgroup with LDS stays on one compute unit (`one_unit`), and its barriers explain no register's wait.
    """
    opcodes = [_opcode(line) for line in lines]
    order = [line for line in ra_lines if _opcode(line).startswith("p_barrier") or _MEMORY.match(_opcode(line))]
    placed, start = [], 1

    def find(wanted: Callable[[str], bool], since: int) -> int:
        return next((i for i in range(since, len(lines)) if wanted(opcodes[i])), len(lines))

    for n, line in enumerate(order):
        if not _opcode(line).startswith("p_barrier"):
            start = min(find(_opcode(line).__eq__, start) + 1, len(lines))
            continue
        following = next((op for op in map(_opcode, order[n:]) if not op.startswith("p_barrier")), "s_endpgm")
        twins = ("s_barrier_wait",) if _opcode(line) == "p_barrier_wait" else _BARRIERS
        end = min(find((following, *twins).__contains__, start), find(lambda op: op.startswith(("s_branch", "s_endpgm")), start))
        has_twin = "exec_scope:workgroup" in line and end < len(lines) and opcodes[end] in twins
        if has_twin:  # lowering may have put accesses in the gap, such as ds_bpermute_b32
            start = max([start] + [i + 1 for i in range(start, end) if _MEMORY.match(opcodes[i])])
        if "exec_scope:invocation" not in line and _opcode(line) != "p_barrier_wait":
            waits = [i for i in range(start, end) if opcodes[i] in WAITS and not _EXPORT_WAIT.fullmatch(lines[i])]
            sources = [i for i in range(start, end) if lines[i] == _SOURCE_WAIT]
            stores = [i for i in waits if re.search("vscnt|storecnt", lines[i])]
            orphans = [i for i in waits if find(lambda op: op not in (*WAITS, "s_waitcnt_depctr"), i) not in first_reads]
            if one_unit and " scope:workgroup" in line:
                waits = []
            start = (sources or stores or orphans or waits[-1:] or [end if has_twin or one_unit else start])[0]
        placed.append((start, line))
        if has_twin:
            start = end + 1
    return placed


def comparable(listing_text: str, ignore: tuple[str, ...] = ()) -> dict[str, list[str]]:
    """Each block's instructions with single spaces, no clk columns and none of the ignored opcodes."""
    return {label: [" ".join(line.split()) for line in lines if _opcode(line) and _opcode(line) not in ignore]
            for label, lines in _blocks(listing_text).items() if label}
