"""Servers that a test starts for itself, on loopback."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def running(module, *arguments, log):
    """`python -m module`, in the folder of its log."""
    with log.open("ab") as output:
        command = [sys.executable, "-m", module, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=log.parent)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def wait_for(find, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "the server did not come up"
        time.sleep(0.05)
    return found


@contextmanager
def held_port(listening=False):
    """A port that nothing else can take. It refuses connections, or if `listening` never answers them."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        yield held.getsockname()[1]
