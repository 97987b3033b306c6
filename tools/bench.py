"""Measures each speed goal beside its peer, in one run. `./dev bench` builds what it needs and calls this."""

from __future__ import annotations

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import radv
import radv_cases

OUT = Path("target/bench").resolve()
SHADERS = Path("tools/compiler/shaders")
GPU, WAVE = "navi31", 64
# With this seed the random shader is a compute shader. The sizes give about 7,000 and 70,000 SSA instructions.
SEED, SIZES = 1, (950, 9500)
LOG_BYTES = 50_000_000
DOT_LIMIT_S = 60
ROUNDS = 9
BRANCHES = 9000
COMMAND = "target/release/wavelens"

Command = list[str | Path]


def time_ms(command: Command, environment: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True,
                   timeout=DOT_LIMIT_S if command[0] == "dot" else None)
    return (time.perf_counter() - start) * 1000


def warm_ms(command: Command) -> float:
    """The second of two runs in a row, since the first pays for whatever ran before it."""
    time_ms(command)
    return time_ms(command)


def medians(*measures: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The measures take turns, so that a machine whose speed drifts treats them alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*results, strict=True)]


def engine(*arguments: str | Path) -> dict[str, float]:
    """The figures of one mode of core/benches/engine.rs."""
    return json.loads(subprocess.check_output(["target/release/examples/engine", *arguments]))


def workload(driver: radv.Driver, shader: Path) -> Path:
    """An ordinary log of the shader's three dumps. It is made once."""
    log = OUT / f"{shader.stem}.{driver.release}.ordinary.log"
    if not log.exists():
        dumps = radv_cases.shaders_in(driver.log([radv.spirv(shader, OUT)], GPU, WAVE))[0]
        settings = f"; gpu: {GPU}\n; options: compiler=mesa-{driver.release}\n"
        log.write_text(settings + "\n".join(dumps[name] for name in ("spilled.aco", "ra.aco", "hw.aco")))
    return log


def ssa_instructions(log: Path) -> int:
    return len(re.findall(r"^\t\( *\d+ vgpr", log.read_text(), re.MULTILINE))


def row(measure: str, ours: str, peer: str, goal: str, *, met: bool) -> bool:
    print(f"| {measure} | {ours} | {peer} | {goal} | {'met' if met else '**missed**'} |", flush=True)
    return met


def passes(driver: radv.Driver) -> bool:
    log = workload(driver, SHADERS / "huge-volume.comp")
    # Starting the driver is not compiling, so the time for a shader of a few lines is taken off.
    modules = [radv.spirv(SHADERS / name, OUT) for name in ("huge-volume.comp", "tiny-dpp.comp")]
    command, environment = driver.command(GPU), driver.environment(GPU, WAVE)
    ours, huge, tiny = medians(lambda: engine("passes", log)["ms"], lambda: time_ms([*command, modules[0]], environment),
                               lambda: time_ms([*command, modules[1]], environment))
    return row(f"Every pass of Mesa {driver.release}, traced, parsing included", f"{ours:.1f} ms for {engine('passes', log)['steps']:,} steps",
               f"RADV: {huge - tiny:.1f} ms", "Half of RADV's time", met=ours <= (huge - tiny) / 2)


def stats(driver: radv.Driver) -> bool:
    listing = radv_cases.shaders_in(driver.log([radv.spirv(SHADERS / "huge-volume.comp", OUT)], GPU, WAVE))[0]
    (OUT / "final.s").write_text(listing["final.s"])
    (OUT / "mca.s").write_text(re.sub(r"^.*\(then repeated.*\n", "", listing["final.s"], flags=re.MULTILINE))
    mca: Command = ["llvm-mca-22", "-mtriple=amdgcn", "-mcpu=gfx1100", "-mattr=+wavefrontsize64", "-iterations=1", OUT / "mca.s"]
    command: Command = [COMMAND, "stats", OUT / "final.s", "--gpu", GPU]
    ours, peer = medians(lambda: warm_ms(command), lambda: warm_ms(mca))
    return row("`stats` on its assembly, whole process", f"{ours:.1f} ms", f"llvm-mca: {peer:.0f} ms", "20 times as fast",
               met=ours * 20 <= peer)


def check() -> bool:
    kernel, assembled = Path("tools/bench/triton-matmul.gfx1250.s"), OUT / "kernel.s"
    # Triton's LLVM is newer than the peer, which knows neither the form of its target nor one field of the descriptor.
    assembled.write_text(re.sub(r"^.*\.(amdgcn_target|amdhsa_inst_pref_size).*\n", "", kernel.read_text(), flags=re.MULTILINE))
    mc: Command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1250", "-filetype=obj", "-o", OUT / "kernel.o", assembled]
    ours, peer = medians(lambda: warm_ms([COMMAND, "check", kernel]), lambda: warm_ms(mc))
    return row("`check` on a Triton kernel, whole process", f"{ours:.1f} ms", f"llvm-mc: {peer:.1f} ms", "Faster", met=ours < peer)


def peak_mb(command: Command) -> float:
    """The kernel counts the parent's memory for a child too, so a small program starts the command."""
    report = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    return int(report.stderr.split()[-1]) / 1000


def branches(name: str, arguments: list[str], guarded: Callable[[int], str]) -> bool:
    """A loop of many branches, each of which skips one instruction."""
    def command(count: int) -> Command:
        body = "".join(f"s_bitcmp1_b32 s4, {n % 32}\ns_cbranch_scc1 .L{n}\n{guarded(n)}\n.L{n}:\n" for n in range(count))
        (OUT / f"branches-{count}.s").write_text(f"; gpu: {GPU} wave: {WAVE}\n.Ltop:\n{body}s_cbranch_scc0 .Ltop\ns_endpgm\n")
        return [COMMAND, *arguments, OUT / f"branches-{count}.s"]

    small, large = command(BRANCHES // 10), command(BRANCHES)
    small_ms, large_ms = medians(lambda: warm_ms(small), lambda: warm_ms(large), rounds=5)
    memory = peak_mb(large)
    return row(name, f"{large_ms:,.0f} ms, {large_ms / small_ms:.1f} times that for a tenth; {memory:.0f} MB", "", "12 times; under 150 MB",
               met=large_ms <= 12 * small_ms and memory < 150)


def layout(nodes: int) -> bool:
    ours = engine("layout", str(nodes), OUT / "graph.dot")["ms"]
    try:
        peer = time_ms(["dot", "-Tplain", OUT / "graph.dot"])
        shown = f"dot: {peer:,.0f} ms"
    except subprocess.TimeoutExpired:
        peer, shown = DOT_LIMIT_S * 1000, f"dot: over {DOT_LIMIT_S} s"
    goal, met = ("20 times as fast", ours * 20 <= peer) if nodes < 1000 else ("Under 100 ms", ours < 100)
    return row(f"Layout of {nodes:,} nodes", f"{ours:.1f} ms", shown, goal, met=met)


def scaling(driver: radv.Driver) -> bool:
    made = [subprocess.check_output([sys.executable, "tools/compiler/random_shader.py", str(SEED), OUT, "--size", str(size)], text=True)
            for size in SIZES]
    logs = [workload(driver, Path(path.strip())) for path in made]
    small_ms, large_ms = medians(lambda: engine("passes", logs[0])["ms"], lambda: engine("passes", logs[1])["ms"])
    small, large = (engine("passes", log) for log in logs)
    growth = ssa_instructions(logs[1]) / ssa_instructions(logs[0])
    times, memory = large_ms / small_ms, large["mb"] / small["mb"]
    return row(f"At {growth:.1f} times the size ({ssa_instructions(logs[1]):,} SSA instructions)",
               f"{times:.1f} times the time, {memory:.1f} times the memory; {large['mb']:.0f} MB", "",
               "12 times; under 500 MB", met=max(times, memory) <= 12 and large["mb"] < 500)


def large_logs() -> int:
    """Writes one pipeline's log over and over, and returns how often. In the second file, no shader repeats another's text."""
    pipeline = Path("static/examples/pbr-forward.log").read_text()
    copies = LOG_BYTES // len(pipeline) + 1
    (OUT / "large.log").write_text(pipeline * copies)
    (OUT / "distinct.log").write_text("".join(pipeline.replace("\nsource_blake3: ", f"\ncopy: {n}\nsource_blake3: ") for n in range(copies)))
    return copies


def overview(driver: radv.Driver, copies: int) -> tuple[bool, float]:
    """Also returns the command's time on the log without repeats."""
    modules = [radv.spirv(SHADERS / name, OUT) for name in ("pbr-forward.vert", "pbr-forward.frag")]
    environment = driver.environment(GPU, WAVE) | {"RADV_DEBUG": "nocache"}

    def ours(log: str) -> float:
        return time_ms([COMMAND, "overview", OUT / log])

    def peer(times: int) -> float:
        return time_ms([*driver.command(GPU), *modules], environment | {"REPEAT": str(times)})

    # Starting the driver is not compiling, so a run that builds the pipeline once is taken off.
    repeated, distinct, radvs = medians(lambda: ours("large.log"), lambda: ours("distinct.log"), lambda: peer(copies + 1) - peer(1), rounds=5)
    measures = [("`overview` of the 50 MB log, on one core", repeated), ("The same if no shader repeats another", distinct)]
    met = [row(name, f"{ms:,.0f} ms", f"RADV: {radvs:,.0f} ms", "Half of RADV's time", met=ms <= radvs / 2) for name, ms in measures]
    return all(met), distinct


def browser(log: Path, overview_ms: float) -> bool:
    files = {"BENCH_SHADER": str(log), "BENCH_LOG": str(OUT / "distinct.log"), "BENCH_RESULT": str(OUT / "browser.json"),
             "BENCH_RELEASED": str(OUT / "released/dist"), "BENCH_RIVALS": str(OUT / "rivals.json")}
    subprocess.run(["scripts/browser", "--config", "bench"], env=os.environ | files, stdout=sys.stderr, check=True)
    got = json.loads((OUT / "browser.json").read_text())
    ours, released = json.loads((OUT / "rivals.json").read_text())

    def against_released(measure: str, key: str, digits: int) -> bool:
        return row(measure, f"{ours[key]:.{digits}f} ms", f"The released page: {released[key]:.{digits}f} ms", "A third less",
                   met=ours[key] <= released[key] * 2 / 3)

    return all([
        against_released("The first paste, in turns with the released page", "firstPaste", 0),
        against_released("A step likewise, 95th percentile", "step", 1),
        row("In Chromium, from paste to the first step", f"{got['paste']:.0f} ms; {got['firstPaste']:.0f} ms the first time", "",
            "500 ms", met=max(got["paste"], got["firstPaste"]) <= 500),
        row("A step, 95th percentile", f"{got['step']:.1f} ms (median {got['usualStep']:.1f})", "",
            "16 ms", met=got["step"] <= 16),
        row("The same with the critical path; the whole block", f"{got['pathStep']:.1f} ms; {got['blockStep']:.1f} ms", "",
            "16 ms", met=max(got["pathStep"], got["blockStep"]) <= 16),
        row("A jump, 95th percentile", f"{got['jump']:.1f} ms", "", "50 ms", met=got["jump"] <= 50),
        row(f"Listing the {got['shaders']} shaders of a 50 MB log", f"{got['list']:.0f} ms", "", "About a second", met=got["list"] <= 1200),
        row("Filling in their rows", f"{got['fill']:,.0f} ms", f"The command: {overview_ms:,.0f} ms", "4 times the command's time",
            met=got["fill"] <= 4 * overview_ms),
        row("A step meanwhile, 95th percentile", f"{got['busyStep']:.1f} ms", "", "16 ms", met=got["busyStep"] <= 16),
        row("First load, gzipped", f"{got['bytes'] / 1000:.0f} kB", "", "1.1 MB", met=got["bytes"] <= 1_100_000),
    ])


def main() -> int:
    OUT.mkdir(parents=True, exist_ok=True)
    driver = radv.driver("25.0", OUT)
    log = workload(driver, SHADERS / "huge-volume.comp")
    # The commands and their peers inherit this. Only the browser gets all the cores.
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    print("| Measure | Wavelens | Peer | Goal | |\n|---|---|---|---|---|")
    met = [passes(driver), passes(radv.driver("26.1", OUT)), stats(driver), check(), layout(300), layout(1000), scaling(driver),
           branches(f"`check` on {BRANCHES:,} branches round arithmetic", ["check"],
                    lambda n: f"v_fma_f32 v{8 + n % 100}, v{8 + n * 3 % 100}, v{8 + n * 7 % 100}, s{8 + n % 80}"),
           branches(f"`run` on {BRANCHES:,} branches round stores", ["run"], lambda n: f"global_store_b32 v0, v{8 + n % 200}, s[0:1]")]
    is_quick, overview_ms = overview(driver, large_logs())
    os.sched_setaffinity(0, cores)
    return 0 if all([*met, is_quick, browser(log, overview_ms)]) else 1


if __name__ == "__main__":
    sys.exit(main())
