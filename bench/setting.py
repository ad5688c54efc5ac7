"""The hardware and versions that a result belongs to."""

import json
import os
import platform
import re
import shutil
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import psutil

from bench.servers import COLYSEUS, ROOT, install_colyseus, output_of


def describe(with_colyseus: bool) -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    redis = output_of(shutil.which("redis-server") or "valkey-server", "--version")
    libraries = (f"{name} {version(name)}" for name in ("aiohttp", "uvloop", "msgspec", "redis"))
    setting = {
        "Date": datetime.now(UTC).date().isoformat(),
        "Processor": f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores",
        "Memory": f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
        "System": f"Linux {platform.release().partition('-')[0]}, data on "
        + output_of("findmnt", "--noheadings", "--output=FSTYPE", f"--target={ROOT}"),
        "Python": f"{platform.python_version()}, with {', '.join(libraries)}",
        "Redis": redis.partition("v=")[2].split()[0],
    }
    if with_colyseus:
        core = json.loads((COLYSEUS / "package.json").read_text())["dependencies"]["@colyseus/core"]
        node = output_of(install_colyseus(), "--version").removeprefix("v")
        setting["Colyseus"] = f"@colyseus/core {core}, on Node {node}"
    return setting
