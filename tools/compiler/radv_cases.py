"""Compiles shaders with RADV, and saves ACO's dumps as cases for conform.py.

Each hardware shader becomes OUT/NAME.STAGE.GPU.wN/, which holds:

    case.json        the release, the target, and the driver's statistics
    spilled.aco      the pre-RA scheduler's input; ra.aco shows its order
    unscheduled.aco  the final listing with the ILP scheduler off
    final.aco        the final listing; final.s is its disassembly
    waitdeps.aco     the final listing with force-waitdeps
    unpaired.aco     if there are VOPD pairs: the final listing with pairing off too
"""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import radv
import sysroot

TARGETS = ("polaris10/64,vega10/64,navi10/64,navi10/32,navi21/64,navi21/32,"
           "navi31/64,navi31/32,gfx1150/64,gfx1150/32,gfx1201/64,gfx1201/32")
VARIANTS = {"final.aco": "", "unscheduled.aco": "nosched-ilp", "waitdeps.aco": "force-waitdeps"}
UNPAIRED = {"unpaired.aco": "nosched-ilp,nosched-vopd"}
DUMP = re.compile(r"^(After [^\n]*):\nACO shader stage: SW \(([^)]*)\), HW \((\w+)\)\n(?:(?:BB\d+|/\*|\t)[^\n]*\n|\n(?=\t))*", re.MULTILINE)

Shader = dict[str, str]


def shaders_in(log: str) -> list[Shader]:
    """Splits a log into its shaders. Prologs, epilogs and GS copy shaders, which the driver does not dump, are left out."""
    found: list[Shader] = []
    current: Shader = {}
    start = 0
    for dump in DUMP.finditer(log):
        title = dump[1]
        if title == "After Spilling":
            current = {"nir": log[start:dump.start()], "spilled.aco": dump[0], "sw": dump[2], "hw": dump[3]}
        elif title == "After RA" and current:
            current["ra.aco"] = dump[0]
        elif "ra.aco" in current:
            rest = log[dump.end():]
            summary = re.match(r"(?s).*?wave64_per_cycle: \S+\n", rest)
            listing = re.search(r"^disasm:\n((?:[^\n]+\n)*)", rest, re.MULTILINE)
            if not (summary and listing):
                raise radv.CompileError("a final listing lacks its summary or its disassembly")
            current.update({"hw.aco": dump[0], "summary": summary[0][summary[0].index("num_waves"):], "final.s": listing[1]})
            found.append(current)
            current, start = {}, dump.end() + listing.end()
    return found


def summary_figures(shader: Shader) -> dict[str, float]:
    return {name: float(value) for name, value in re.findall(r"^(\w+): (\S+)$", shader["summary"], re.MULTILINE)}


def driver_stats(log: str, shader: Shader) -> dict[str, int] | None:
    """The 'SHADER STATS' table of this shader, recognised by its instruction count and latency."""
    count = len(re.findall(r"^\t\(", shader["hw.aco"], re.MULTILINE))
    latency = summary_figures(shader)["latency"]
    for table in re.findall(r"\*\*\* SHADER STATS \*\*\*\n(.*?)\*{10}", log, re.DOTALL):
        stats = {k: int(v) for k, v in re.findall(r"^([^:\n]+): (\d+)$", table, re.MULTILINE) if "ash" not in k}
        if stats.get("Instructions") == count and abs(stats["Latency"] - latency) <= 0.5:
            return stats
    return None


def wave_size(shader: Shader, stats: dict[str, int]) -> int:
    """The driver may override the size asked for. Its throughput estimate is scaled by the size it used."""
    figure = summary_figures(shader)
    throughput = figure["wave64_per_cycle"] if figure["wave64_per_cycle"] > 0.001 else 1 / stats["Inverse Throughput"]
    return 64 if throughput * figure["latency"] / figure["parallelism"] / figure["max_utilization"] > 0.75 else 32


def write_cases(out: Path, name: str, driver: radv.Driver, modules: list[Path], target: str) -> None:
    gpu, wave = target.split("/")
    logs = {file: driver.log(modules, gpu, int(wave), flag) for file, flag in VARIANTS.items()}
    if "v_dual_" in logs["final.aco"]:
        logs |= {file: driver.log(modules, gpu, int(wave), flag) for file, flag in UNPAIRED.items()}
    variants = {file: shaders_in(log) for file, log in logs.items()}
    seen: Counter[str] = Counter()
    for i, shader in enumerate(variants["final.aco"]):
        stats = driver_stats(logs["final.aco"], shader)
        if stats is None or wave_size(shader, stats) != int(wave):
            continue
        stage = shader["sw"].strip("+").replace("+", "-").lower()
        seen[stage] += 1  # the stages of a ray-tracing pipeline are all called `rt`
        case = out / f"{name}.{stage}{seen[stage] if seen[stage] > 1 else ''}.{gpu}.w{wave}"
        case.mkdir(parents=True, exist_ok=True)
        for file in ("spilled.aco", "ra.aco"):
            (case / file).write_text(shader[file])
        if "not supported" not in shader["final.s"]:
            (case / "final.s").write_text(shader["final.s"])
        for file, shaders in variants.items():
            (case / file).write_text(shaders[i]["hw.aco"] + "\n" + shaders[i]["summary"])
        size = re.search(r"^workgroup_size: (\d+), (\d+), (\d+)", shader["nir"], re.MULTILINE)
        meta = {"release": driver.release, "gpu": gpu, "wave": int(wave), "hw_stage": shader["hw"], "lds": stats["LDS size"],
                "workgroup_size": int(size[1]) * int(size[2]) * int(size[3]) if size and shader["hw"] == "COMPUTE_SHADER" else None,
                "stats": stats}
        (case / "case.json").write_text(json.dumps(meta, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("shaders", type=Path, nargs="+")
    parser.add_argument("--targets", default=TARGETS, help="GPU/wave pairs")
    parser.add_argument("--release", choices=sysroot.SUITES, help="of Mesa, fetched from Debian if need be (default: the installed one)")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        try:
            driver, pipelines = radv.driver(args.release, Path(folder)), radv.pipelines(args.shaders, Path(folder))
        except radv.CompileError as error:
            sys.exit(f"error: {error}")

        def run(job: tuple[str, list[Path], str]) -> None:
            name, modules, target = job
            try:
                write_cases(args.out, name, driver, modules, target)
            except radv.CompileError as error:
                print(f"skipped {name} on {target}: {str(error).splitlines()[-1]}", file=sys.stderr)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(run, [(*pipeline, target) for pipeline in pipelines for target in args.targets.split(",")]))


if __name__ == "__main__":
    main()
