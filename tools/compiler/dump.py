"""Turns GLSL or SPIR-V into a log to paste, on standard output. No AMD GPU is needed.

A SHADER is GLSL (x.comp, x.frag, ...) or SPIR-V (x.frag.spv). Files that share a name form one pipeline.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

import radv
import sysroot


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev dump", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shaders", type=Path, nargs="+", metavar="SHADER")
    parser.add_argument("--gpu", required=True, help="Mesa's name, such as vega10, navi21, navi31 or gfx1201")
    parser.add_argument("--release", choices=sysroot.SUITES, help="of Mesa, fetched from Debian if need be (default: the installed one)")
    parser.add_argument("--wave", type=int, choices=[32, 64], default=64, help="what to ask for; the driver may choose otherwise")
    parser.add_argument("--unscheduled", action="store_true", help="make the final listing the ILP scheduler's input")
    parser.add_argument("--plain", action="store_true", help="print only what RADV_DEBUG=shaders does, without ACO's further dumps")
    parser.add_argument("--source-lines", action="store_true", help="say which line of the source each instruction comes from")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            pipelines = radv.pipelines(options.shaders, Path(folder), has_lines=options.source_lines)
            driver, flag = radv.driver(options.release, Path(folder)), "nosched-ilp" if options.unscheduled else ""
            logs = [driver.log(modules, options.gpu, options.wave, flag, is_plain=options.plain, has_lines=options.source_lines)
                    for _, modules in pipelines]
    except radv.CompileError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    # A log states none of these.
    print(f"; gpu: {options.gpu}")
    if driver.release in sysroot.SUITES:
        print(f"; options: compiler=mesa-{driver.release}")
    else:
        print(f"warning: Wavelens does not model Mesa {driver.release}; --release fetches one that it does", file=sys.stderr)
    if options.unscheduled:
        print("; options: listing=unscheduled")
    print("".join(logs), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
