"""Runs Debian's OpenClonk 8.1 unattended, unprivileged and offline."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import struct
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

ENGINE = Path("/usr/games/openclonk")
GAME_MATERIALS = Path("/usr/share/games/openclonk/Material.ocg")
NOBODY = 65534  # user and group of the engine when a script runs as root


class Failure(Exception):
    """A problem that is reported in words, without a traceback."""


# Without DebugMode the engine keeps script and material errors to itself.
CONFIG = """[General]
Language=US
LanguageEx=US
FirstStart=0
DebugMode=1
GamepadEnabled=0
[Graphics]
Windowed=1
WindowX=320
WindowY=240
MultiSampling=0
[Sound]
Sound=0
Music=0
MenuMusic=0
MenuSound=0
[Network]
MasterServerSignUp=0
LeagueServerSignUp=0
AutomaticUpdate=0
EnableUPnP=0
PortTCP=0
PortUDP=0
PortDiscovery=0
PortRefServer=0
PuncherAddress=""
"""


def blank_png(side: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\xff" * 4 * side) * side)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def check_packages() -> None:
    present = {
        "openclonk": ENGINE.exists() and bool(shutil.which("c4group")),
        "openclonk-data": GAME_MATERIALS.exists(),
        "util-linux": bool(shutil.which("unshare") and shutil.which("setpriv")),
        "xvfb": bool(shutil.which("Xvfb")),
        "libgl1-mesa-dri": any(Path("/usr/lib").glob("*/dri/swrast_dri.so")),
    }
    if missing := " ".join(name for name, found in present.items() if not found):
        raise Failure(f"missing Debian packages; run: apt-get install {missing}")


def kill(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def confinement() -> list[str]:
    """Return a command prefix that runs the engine unprivileged and, if possible, with no network."""
    if os.geteuid() == 0:  # the engine does not want to be root
        isolate = ["unshare", "--net"]
        drop = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    else:
        isolate, drop = ["unshare", "--net", "--map-current-user"], []
    if subprocess.run([*isolate, *drop, "true"], capture_output=True).returncode == 0:
        return [*isolate, *drop]
    print("There is no network namespace here; relying on the offline settings", file=sys.stderr)
    return drop


@contextlib.contextmanager
def virtual_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            if not (number := server.stdout.readline().strip()):
                raise Failure("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


@contextlib.contextmanager
def engine(
    home: Path,
    scenario: str,
    display: str,
    prefix: list[str],
    timeout: int,
    prepare: Callable[[], Any] | None = None,
    more: Iterable[str] = (),
) -> Iterator[subprocess.Popen[str]]:
    """Start the engine on a scenario in `home`; kill it afterwards, or when time is up."""
    (home / "Scene.ocp").mkdir()
    (home / "Scene.ocp/Player.txt").write_text("[Player]\nName=Scene\n")
    (home / "config").write_text(CONFIG)
    (home.parent / "shaders").mkdir(exist_ok=True)
    if os.geteuid() == 0:
        for path in [home.parent / "shaders", home, *home.rglob("*")]:
            os.chown(path, NOBODY, NOBODY)
    environment = {
        "PATH": os.environ.get("PATH", os.defpath),
        "HOME": str(home),
        "DISPLAY": display,
        "SDL_VIDEODRIVER": "x11",
        "SDL_AUDIODRIVER": "dummy",
        "ALSOFT_DRIVERS": "null",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "MESA_SHADER_CACHE_DIR": str(home.parent / "shaders"),
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "LP_NO_RAST": "1",  # Mesa accepts all drawing but fills no pixels
    }
    options = ["--fullscreen", "--nonetwork", "--nosignup", f"--config={home / 'config'}"]
    command = [*prefix, str(ENGINE), *options, *more, str(home / scenario), str(home / "Scene.ocp")]
    with subprocess.Popen(
        command, cwd=home, env=environment, text=True, errors="replace",
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        preexec_fn=prepare,
    ) as process:  # fmt: skip
        watchdog = threading.Timer(timeout, kill, (process.pid,))
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()
