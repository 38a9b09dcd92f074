"""Runs builds in processes of their own without paying for the imports each time.

Each line of input is a list of jobs to start together; the reply holds their exit codes, negative
for a signal. A job may be sent a signal just before its n-th write, or have a limit on file size.
"""

import gc
import json
import os
import resource
import signal
import sys

import filelock  # noqa: F401
import pandas  # noqa: F401
import pyarrow.acero  # noqa: F401
import scipy.special  # noqa: F401

from reportgen import cli, nights, pipeline, store, terminal  # noqa: F401
from reportgen.config import Config
from reportgen.narrate.words import Words
from reportgen.render import markdown  # noqa: F401
from reportgen.result import Result
from reportgen.result.values import adapter

WRITES = {"mkdir", "open", "write", "flush", "fsync", "replace", "unlink", "execute", "executemany", "commit"}


def signal_at(step, number):
    """Count the calls that touch a file or the database, from the moment that publishing starts."""
    left, publish = step, store.folder.publish

    def watch(frame, event, function):
        nonlocal left
        if event == "c_call" and function.__name__ in WRITES:
            left -= 1
            if left == 0:
                os.kill(os.getpid(), number)

    def watched(*arguments):
        sys.setprofile(watch)
        return publish(*arguments)

    store.folder.publish = watched


def run(job):
    os.chdir(job["folder"])
    sys.stdout = sys.stderr = os.fdopen(job["pipe"], "w")
    if "step" in job:
        signal_at(job["step"], job["signal"])
    if "size" in job:
        # Past the limit a write fails, as on a full disk; or else the kernel kills us in mid-write.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if job["fatal"] else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (job["size"], job["size"]))
    code = cli.run(job["arguments"])
    sys.setprofile(None)
    sys.stdout.flush()
    return code


def start(job):
    said, pipe = os.pipe()
    if not (child := os.fork()):
        code = 99
        try:
            code = run(job | {"pipe": pipe})
        finally:
            os._exit(code)
    os.close(pipe)
    return child, said


def finish(child, said):
    with os.fdopen(said) as output:
        text = output.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), text


if __name__ == "__main__":
    # What each build would otherwise set up for itself.
    Config.model_rebuild(), adapter(Result), Words("en", None).date("2027-01-01")
    gc.disable()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
    for line in sys.stdin:
        running = [start(job) for job in json.loads(line)]
        print(json.dumps([finish(*each) for each in running]), flush=True)
