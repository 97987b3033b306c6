#!/usr/bin/env python3
"""Measures what the switch `latencies` does to ACO's latency estimate, per GPU.

Each shader goes through the whole hardware chain twice, once with each setting. CASES holds a folder per shader, with
  ra.aco            the "After RA" dump
  unscheduled.aco   the final listing made with ACO_DEBUG=nosched-ilp,perfinfo
  case.json         its "gpu", "wave", "lds" and "workgroup_size"
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

CHAIN = "ilp,waits,hazards,delays"


@dataclass(frozen=True)
class Result:
    gpu: str
    legacy: int
    realistic: int


def measure(binary: Path, case: Path) -> Result:
    facts = json.loads((case / "case.json").read_text())
    text = (case / "ra.aco").read_text() + "\n" + (case / "unscheduled.aco").read_text()
    command = [str(binary), "stats", "-", "--pass", CHAIN, "--format", "json"]
    for key in ("gpu", "wave", "lds", "workgroup_size"):
        if facts[key] is not None:
            command += ["--" + key.replace("_", "-"), str(facts[key])]

    def latency(setting: str) -> int:
        arguments = [*command, "--set", f"latencies={setting}"]
        done = subprocess.run(arguments, input=text, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(f"{case.name}: {done.stderr.strip()}")
        return int(json.loads(done.stdout)["latency"])

    return Result(facts["gpu"], latency("legacy"), latency("realistic"))


def table_row(name: str, results: list[Result]) -> str:
    faster = sum(result.realistic < result.legacy for result in results)
    slower = sum(result.realistic > result.legacy for result in results)
    total = sum(result.realistic for result in results) / sum(result.legacy for result in results) - 1
    mean = statistics.geometric_mean(result.realistic / result.legacy for result in results) - 1
    return f"| {name} | {len(results)} | {faster} | {slower} | {total:+.2%} | {mean:+.2%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, metavar="WAVELENS")
    parser.add_argument("cases", type=Path, metavar="CASES")
    options = parser.parse_args()

    results = [measure(options.binary.resolve(), facts.parent) for facts in sorted(options.cases.glob("*/case.json"))]
    if not results:
        parser.error(f"{options.cases} has no cases")
    by_gpu: defaultdict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_gpu[result.gpu].append(result)

    print("| GPU | Shaders | Faster | Slower | Total latency | Geometric mean |\n|---|---|---|---|---|---|")
    for gpu in sorted(by_gpu):
        print(table_row(gpu, by_gpu[gpu]))
    print(table_row("all", results))


if __name__ == "__main__":
    main()
