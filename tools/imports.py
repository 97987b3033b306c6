"""Checks that the core's imports point down its layers, and that no files import each other in a cycle.

A `mod.rs` counts as a file like any other. What it only re-exports counts as imported from the file that defines it.
Tests are left out, since they may use anything.
"""

import graphlib
import re
import sys
from pathlib import Path

Module = tuple[str, ...]

SOURCE = Path(__file__).resolve().parent.parent / "core/src"
# From the top down, as in docs/architecture.md. The single files beside these folders may be used by all.
LAYERS = ["engine", "saved", "layout", "explain", "view", "check", "recovery", "passes", "trace", "compilers",
          "analysis", "text", "rules", "ir", "target"]
USE = r"\buse ([^;]*);"


def read_modules() -> dict[Module, str]:
    modules = {}
    for path in sorted(SOURCE.rglob("*.rs")):
        parts = path.relative_to(SOURCE).with_suffix("").parts
        if not {"bin", "tests", "testing", "properties"}.intersection(parts):
            code = re.sub(r"//.*", "", path.read_text(encoding="utf-8")).split("#[cfg(test)]\nmod tests {")[0]
            modules[tuple(part for part in parts if part not in ("mod", "lib"))] = code
    return modules


def used_paths(code: str) -> list[str]:
    """The paths of the `use` lines, with braces multiplied out."""
    paths = ",".join(re.findall(USE, code))
    while group := re.search(r"((?:\w+::)+)\{([^{}]*)\}", paths):
        items = ",".join(group[1] + item.strip() for item in group[2].split(",") if item.strip())
        paths = paths[: group.start()] + items + paths[group.end() :]
    return [path.strip() for path in paths.split(",") if path.strip()]


class Crate:
    def __init__(self) -> None:
        self.code = read_modules()
        self.aliases = {
            module: {re.split("::| as ", path)[-1]: path for path in used_paths(code)} for module, code in self.code.items()
        }

    def home(self, module: Module, path: str) -> Module | None:
        """The file that defines what `path` names in `module`, or None if it is in another crate."""
        for position, name in enumerate(path.split(" as ")[0].split("::")):
            alias = self.aliases.get(module, {}).get(name)
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif alias and not alias.startswith(name) and (source := self.home(module, alias)) is not None:
                if source[-1:] != (name,):
                    return source
                module = source
            else:
                return module if position else None
        return module

    def imports(self, module: Module) -> set[Module]:
        code = re.sub(r"\bpub(\([^)]*\))? use [^;]*;|\(in [^)]*\)", "", self.code[module])
        inline = re.findall(r"(?<![:\w])[a-z_0-9]+(?:::\w+)+", re.sub(USE, "", code))
        homes = (self.home(module, path) for path in used_paths(code) + inline)
        return {home for home in homes if home is not None and home != module}


def points_up(user: Module, used: Module) -> bool:
    return bool(user and used) and {user[0], used[0]} <= set(LAYERS) and LAYERS.index(used[0]) < LAYERS.index(user[0])


def main() -> int:
    crate = Crate()
    graph = {module: crate.imports(module) for module in crate.code}
    faults = [f"{'::'.join(user)} imports {'::'.join(used)}, which lies above it"
              for user, imports in graph.items() for used in sorted(imports) if points_up(user, used)]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        faults.append("an import cycle: " + " -> ".join("::".join(module) for module in reversed(error.args[1])))
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
