"""Installs a conda-forge package into a folder, on a machine that need not have conda."""

import asyncio
import os
import sys

import rattler


async def install(package: str, folder: str) -> None:
    platform = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [package], virtual_packages=platform)
    await rattler.install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(*sys.argv[1:]))
    # rattler's threads can crash the interpreter while it shuts down.
    os._exit(0)
