"""Compiles GLSL or SPIR-V with Mesa's RADV driver. No GPU is needed."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

STAGES = ["vert", "tesc", "tese", "geom", "task", "mesh", "frag", "comp"]
# RADV_FORCE_FAMILY treats gfx1150 as GFX11 rather than GFX11.5; the DRM shim has its real description.
SHIM_GPUS = {"gfx1150"}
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


def spirv(path: Path, scratch: Path) -> Path:
    if path.suffix == ".spv":
        return path
    module = scratch / f"{path.parent.name}-{path.name}.spv"
    run(["glslangValidator", "-V", "--target-env", "vulkan1.2", "-o", module, path])
    return module


def pipelines(paths: list[Path], scratch: Path) -> list[tuple[str, list[Path]]]:
    """Files that share a name form one pipeline; a compute shader is one by itself."""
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
        modules = [spirv(stages[stage], scratch) for stage in STAGES if stage in stages]
        groups = [modules[-1:], modules[:-1]] if "comp" in stages else [modules]
        found += [(name, group) for group in groups if group]
    return found


def environment(gpu: str, wave: int) -> dict[str, str]:
    """Makes RADV the only driver, posing as `gpu`."""
    driver = next(Path("/usr/share/vulkan/icd.d").glob("radeon_icd*.json"), None)
    if driver is None:
        raise CompileError("RADV is not installed; on Debian it is in mesa-vulkan-drivers")
    chip = ({"LD_PRELOAD": "libamdgpu_noop_drm_shim.so", "AMDGPU_GPU_ID": gpu} if gpu in SHIM_GPUS
            else {"RADV_FORCE_FAMILY": gpu})
    return {**os.environ, **chip, "VK_ICD_FILENAMES": str(driver), "MESA_SHADER_CACHE_DISABLE": "true",
            "RADV_PERFTEST": "cswave32,pswave32,gewave32" if wave == 32 else ""}


def driver_log(harness: Path, modules: list[Path], gpu: str, wave: int, aco_debug: str = "") -> str:
    debug = {"RADV_DEBUG": "shaders,shaderstats", "ACO_DEBUG": f"liveinfo,perfinfo,{aco_debug}"}
    return run([harness, *modules], environment(gpu, wave) | debug)
