"""Installs the real Ogre for the scripts beside this file."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

# Not 14.6: it checks chunk lengths and so refuses genuine old files (all v1.10
# and v1.20 meshes, and most older ones with levels of detail).
OGRE_VERSION = "14.5.2"
WHEEL_PYTHONS = ("3.12", "3.14", "3.10")


def find_base_python(cache: Path) -> Path:
    """Return an interpreter that ogre-python has a wheel for."""
    for version in WHEEL_PYTHONS:
        python = shutil.which(f"python{version}")
        # A version manager's shim can be on PATH with nothing behind it.
        if python and subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode == 0:
            return Path(python)
    if not shutil.which("micromamba"):
        sys.exit(f"the real Ogre needs Python {' or '.join(WHEEL_PYTHONS)}, or micromamba, on PATH")
    prefix = cache / "python"
    if not (prefix / "bin/python").exists():
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", f"python={WHEEL_PYTHONS[0]}"],
            stdout=sys.stderr, check=True)
    return prefix / "bin/python"


def enter_venv() -> None:
    """Restart the running script inside its own venv, creating that if need be."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "inspect-mesh"
    venv = cache / f"ogre-{OGRE_VERSION}"
    if Path(sys.prefix).resolve() == venv.resolve():
        return
    python = venv / "bin/python"
    cache.mkdir(parents=True, exist_ok=True)
    with open(cache / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # parallel first runs install once
        if not ((venv / "ready").exists() and python.exists()):
            print(f"installing ogre-python {OGRE_VERSION} in {venv}", file=sys.stderr)
            try:
                subprocess.run([find_base_python(cache), "-m", "venv", "--clear", venv], check=True)
                subprocess.run(
                    [python, "-m", "pip", "install", "-q", "--disable-pip-version-check",
                     f"ogre-python=={OGRE_VERSION}"],
                    stdout=sys.stderr, check=True)
            except subprocess.CalledProcessError as error:
                sys.exit(f"cannot install ogre-python: {error}")
            (venv / "ready").touch()
    os.execv(python, [str(python), *sys.argv])
