"""Imports the server once, and then runs each `tilerace-server` command in a fork.

A request is a byte on standard input, which is a socket, with three descriptors: a channel, and the
command's standard output and error. The channel brings the arguments and the environment, and is
answered with the process's id and later its exit code.
"""

import gc
import json
import os
import shutil
import signal
import socket
import sys
from multiprocessing import forkserver, util
from unittest.mock import patch

from tilerace_server import cli
from tilerace_server.app import serving  # noqa: F401
from tilerace_server.jobs import process
from tilerace_server.words.packs import pack_edited


def wait_for_request():
    """Returns only in a fork."""
    requests = socket.socket(fileno=0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while descriptors := socket.recv_fds(requests, 1, 3)[1]:
        if not os.fork():
            requests.detach()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
    shutil.rmtree(util.get_temp_dir())
    os._exit(0)


def run_in_fork(_python, arguments, descriptors):
    """Stands in for starting `python -c CODE`."""
    if child := os.fork():
        return child
    try:
        kept = {0, 1, 2, *descriptors}
        for descriptor in set(range(max(kept) + 16)) - kept:
            os.closerange(descriptor, descriptor + 1)
        exec(arguments[-1], {})
    finally:
        os._exit(0)


def fork_jobs_too():
    """A node with an `environment`, and each of several workers, still spawns its jobs."""
    forkserver.set_forkserver_preload([])
    with patch.object(util, "spawnv_passfds", run_in_fork):
        forkserver.ensure_running()
    process.START_METHOD = "forkserver"


def run(channel_descriptor, output, errors):
    with socket.socket(fileno=channel_descriptor) as channel, channel.makefile() as lines:
        sys.argv, environment, folder = json.loads(lines.readline())
        if child := os.fork():
            os.close(output)
            os.close(errors)
            channel.sendall(b"%d\n" % child)
            channel.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            os._exit(0)
    for standard, descriptor in enumerate([os.open(os.devnull, os.O_RDONLY), output, errors]):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    # A job's process imports the main module, which this one must not be.
    del sys.modules["__main__"].__file__
    if sys.argv[1:2] == ["serve"]:
        fork_jobs_too()
    cli.main()


# A job should yield to its own node, but would starve behind the tests that run beside it.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.nice = lambda _: 0
# Made once here, and not by every fork.
util.get_temp_dir()
pack_edited("en", {})
gc.freeze()
run(*wait_for_request())
