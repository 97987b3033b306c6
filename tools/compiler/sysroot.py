"""Unpacks a release of RADV from Debian into a folder, with every library that it needs. The system is not changed.

The mirror is the one that this machine's apt uses, and apt checks the archive's signatures. Root is not needed.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The releases that Wavelens models, and the suite that carries each. A suite moves on in time, and then fails here.
SUITES = {"25.0": "bookworm-backports", "26.1": "trixie-backports", "26.2": "sid"}
PACKAGES = ("mesa-vulkan-drivers", "mesa-drm-shim")
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


class FetchError(Exception):
    """Its message names the cause."""


def output(*command: str | Path) -> str:
    try:
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise FetchError(str(error)) from error


def mirror() -> str:
    found = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not found:
        raise FetchError("apt knows no Debian mirror; on Debian, run `apt-get update` first")
    return found[0]


def private_apt(folder: Path, suite: str) -> list[str]:
    """An apt-get that keeps its lists and downloads in `folder`, and believes that nothing is installed."""
    suites = dict.fromkeys((suite.removesuffix("-backports"), suite))
    (folder / "sources.list").write_text("".join(f"deb [signed-by={KEYRING}] {mirror()} {name} main\n" for name in suites))
    (folder / "status").touch()
    for name in ("lists/partial", "archives/partial", "none"):
        (folder / name).mkdir(parents=True)
    folder.chmod(0o755)  # apt downloads as an unprivileged user
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list", "Dir::Etc::SourceParts": folder / "none",
        "Dir::Etc::Preferences": folder / "status", "Dir::Etc::PreferencesParts": folder / "none",
        "Dir::State": folder, "Dir::State::status": folder / "status", "Dir::Cache": folder,
        "Acquire::Languages": "none", "APT::Install-Recommends": "false",
    }
    (folder / "apt.conf").write_text("#clear APT::Update;\n" + "".join(f'{key} "{value}";\n' for key, value in settings.items()))
    return ["apt-get", "-qq", "--yes", "--config-file", str(folder / "apt.conf")]  # without the system's update hooks


def unpack(root: Path, release: str) -> None:
    suite = SUITES[release]
    with tempfile.TemporaryDirectory() as scratch:
        apt = private_apt(Path(scratch), suite)
        output(*apt, "update", "--error-on=any")
        output(*apt, "install", "--download-only", "--target-release", suite, *PACKAGES)
        archives = Path(scratch, "archives")
        driver = next(archives.glob(f"{PACKAGES[0]}_*.deb"))
        version = re.split("[-~+]", output("dpkg-deb", "--field", driver, "Version"))[0]
        if not version.startswith(f"{release}."):
            raise FetchError(f"Debian's {suite} has moved on to Mesa {version}")
        for package in sorted(archives.glob("*.deb")):
            output("dpkg-deb", "--extract", package, root)
    # Debian 12's packages still put the C library and its loader in /lib, apart from the driver.
    if (root / "lib").is_dir() and not (root / "lib").is_symlink():
        shutil.copytree(root / "lib", root / "usr/lib", symlinks=True, dirs_exist_ok=True)


def fetch(release: str) -> Path:
    """The folder of `release` in the project's cache. It appears only once it is complete."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "wavelens").absolute()
    root = cache / f"mesa-{release}"
    if not root.is_dir():
        print(f"==> Unpacking Mesa {release} from Debian's {SUITES[release]} into {root} (once)", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            unpack(Path(scratch, "root"), release)
            if not root.is_dir():  # another run may have finished first
                Path(scratch, "root").rename(root)
    return root
