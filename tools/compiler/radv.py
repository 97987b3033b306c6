"""Compiles GLSL or SPIR-V with Mesa's RADV driver. No GPU is needed."""

from __future__ import annotations

import contextlib
import os
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import sysroot

# The stages of each kind of pipeline, in order.
PIPELINES = [["comp"], ["vert", "tesc", "tese", "geom", "task", "mesh", "frag"], ["rgen", "rmiss", "rchit", "rahit", "rint", "rcall"]]
STAGES = [stage for stages in PIPELINES for stage in stages]
ICD = "usr/share/vulkan/icd.d/radeon_icd*.json"
SHIM = "libamdgpu_noop_drm_shim.so"
# From Mesa 26 the shim knows this chip by its code name.
SHIM_NAMES = {"gfx1150": "strix1"}
# Asked for a mesh shader on these, the driver crashes or never returns.
NO_MESH = ("polaris", "stoney", "vega", "raven", "renoir")
TIME_LIMIT_S = 600


class CompileError(Exception):
    """Its message names the cause."""


def run(command: list[str | Path], environment: dict[str, str] | None = None) -> str:
    """Returns standard error, where the driver prints its dumps."""
    try:
        done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace",
                              timeout=TIME_LIMIT_S, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CompileError(str(error)) from error
    if done.returncode:
        raise CompileError(f"{Path(command[0]).name} exited with {done.returncode}: {(done.stdout + done.stderr)[-600:].strip()}")
    return done.stderr


def build_harness(scratch: Path) -> Path:
    harness = scratch / "compile_pipeline"
    run(["cc", "-O1", Path(__file__).with_name("compile_pipeline.c"), "-lvulkan", "-o", harness])
    return harness


def spirv(path: Path, scratch: Path, *, has_lines: bool = False) -> Path:
    if path.suffix == ".spv":
        return path
    module = scratch / f"{path.parent.name}-{path.name}.spv"
    run(["glslangValidator", "-V", *(["-g"] if has_lines else []), "--target-env", "vulkan1.2", "-o", module, path])
    return module


def pipelines(paths: list[Path], scratch: Path, *, has_lines: bool = False) -> list[tuple[str, list[Path]]]:
    """Files that share a name form one pipeline of each kind: compute, graphics and ray tracing."""
    named: dict[str, dict[str, Path]] = {}
    for path in paths:
        name, _, stage = path.name.removesuffix(".spv").rpartition(".")
        if stage not in STAGES:
            raise CompileError(f"{path}: name the stage, as in x.comp or x.frag.spv; the stages are {', '.join(STAGES)}")
        if not path.is_file():
            raise CompileError(f"{path}: no such file")
        named.setdefault(name, {})[stage] = path
    found = []
    for name, stages in named.items():
        groups = [[spirv(stages[stage], scratch, has_lines=has_lines) for stage in kind if stage in stages] for kind in PIPELINES]
        found += [(name, group) for group in groups if group]
    return found


@dataclass(frozen=True)
class Driver:
    """One RADV, and the program that feeds it shaders."""

    release: str
    harness: Path
    icd: Path
    # Of a driver that is unpacked rather than installed.
    libraries: Path | None = None

    def command(self, gpu: str) -> list[str | Path]:
        """Runs the harness. An unpacked driver needs a newer C library than the system's, and so its own loader."""
        if self.libraries is None:
            return [self.harness]
        shim: list[str | Path] = ["--preload", self.libraries / SHIM] if self.needs_shim(gpu) else []
        return [next(self.libraries.glob("ld-linux*")), "--library-path", self.libraries, *shim, self.harness]

    def environment(self, gpu: str, wave: int) -> dict[str, str]:
        """Makes this the only driver, posing as `gpu`."""
        chip = {"RADV_FORCE_FAMILY": gpu}
        if self.needs_shim(gpu):
            chip = {"AMDGPU_GPU_ID": gpu if self.can_force_family() else SHIM_NAMES.get(gpu, gpu)}
            chip |= {} if self.libraries else {"LD_PRELOAD": SHIM}
        inherited = {name: value for name, value in os.environ.items() if name != "RADV_FORCE_FAMILY"}
        return {**inherited, **chip, "VK_ICD_FILENAMES": str(self.icd), "VK_LOADER_LAYERS_DISABLE": "~implicit~",
                "MESA_SHADER_CACHE_DISABLE": "true",
                "RADV_PERFTEST": "cswave32,pswave32,gewave32,rtwave32" if wave == 32 else "rtwave64"}

    def can_force_family(self) -> bool:
        return int(self.release.split(".")[0]) < 26

    def needs_shim(self, gpu: str) -> bool:
        # RADV_FORCE_FAMILY knows more chips than the shim, but takes gfx1150 for GFX11 rather than GFX11.5.
        return gpu == "gfx1150" or not self.can_force_family()

    def log(self, modules: list[Path], gpu: str, wave: int, aco_debug: str = "", *,
            is_plain: bool = False, has_lines: bool = False) -> str:
        if gpu.startswith(NO_MESH) and any(module.name.endswith(".mesh.spv") for module in modules):
            raise CompileError(f"{gpu} has no mesh shaders")
        debug = {"RADV_DEBUG": "shaders,shaderstats" + (",nirdebuginfo" if has_lines else ""),
                 "ACO_DEBUG": aco_debug if is_plain else f"liveinfo,perfinfo,{aco_debug}"}
        try:
            return run([*self.command(gpu), *modules], self.environment(gpu, wave) | debug)
        except CompileError as error:
            if "Failed to find amdgpu GPU" in str(error):
                raise CompileError(f"Mesa {self.release} cannot pose as {gpu}; docs/dumps.md lists the chips that it knows") from error
            raise


def installed(harness: Path) -> Driver | None:
    """A driver tells its release only once it poses as a GPU, and how it does that depends on the release."""
    icd = next(Path("/").glob(ICD), None)
    if icd is None:
        return None
    for supposed in (Driver("25.0", harness, icd), Driver("26.0", harness, icd)):
        with contextlib.suppress(CompileError):
            return replace(supposed, release=run([harness, "--release"], supposed.environment("navi21", 64)).split()[-1])
    return None


def driver(release: str | None, scratch: Path) -> Driver:
    """The installed driver if it is of `release`, or if none is asked for. Any other is fetched from Debian."""
    harness = build_harness(scratch)
    own = installed(harness)
    if own and release in (None, own.release):
        return own
    if release is None:
        raise CompileError("no installed RADV can pose as a GPU: install mesa-vulkan-drivers and mesa-drm-shim, or give --release")
    try:
        root = sysroot.fetch(release)
    except (sysroot.FetchError, OSError) as error:
        raise CompileError(f"Mesa {release} could not be fetched: {error}") from error
    return Driver(release, harness, next(root.glob(ICD)), next(root.glob("usr/lib/*/libvulkan_radeon.so")).parent)
