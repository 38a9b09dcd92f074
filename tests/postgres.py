"""A real PostgreSQL server for the tests and the benchmark, on loopback, in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.servers import held_port

USER = "reader"
PASSWORD = "s3cr@t/pa:ss w%rd"  # every mark that a URL must encode


def programs():
    """The folder of the server's programs: on PATH, or else where Debian keeps them."""
    debian = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
    found = shutil.which("initdb") or shutil.which("initdb", path=debian)
    return found and Path(found).resolve().parent


@dataclass(frozen=True)
class Server:
    """Its one user may do anything, so that only reportgen stands between a query and a write."""

    port: int

    def address(self, scheme="postgresql", password=PASSWORD):
        return f"{scheme}://{USER}:{quote(password, safe='')}@127.0.0.1:{self.port}/postgres"

    @property
    def url(self):
        return self.address()

    def psql(self, sql):
        """The command that runs these statements."""
        return [str(programs() / "psql"), self.url, "-XqAt", "-v", "ON_ERROR_STOP=1", "-c", sql]

    def run(self, sql, stdin=None):
        """What the statements print. `stdin` is for `copy … from stdin`."""
        done = subprocess.run(self.psql(sql), input=stdin, capture_output=True, encoding="utf-8")
        assert not done.returncode, done.stderr
        return done.stdout

    def export(self, query):
        """The query's rows as the server writes them to CSV."""
        return self.run(f"copy ({query}) to stdout csv header")


@contextmanager
def serving():
    """PostgreSQL refuses to run as root, so root runs it as `nobody`."""
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="reportgen-postgres-") as name:
        folder = Path(name)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs() / program, "-D", folder / "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        run("initdb", "-U", USER, "--pwfile=password", "-A", "scram-sha-256", "-EUTF8", "--no-locale", "-N")
        with held_port() as port, (folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port={port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n")
            settings.write("fsync=off\ntimezone='UTC'\n")
        run("pg_ctl", "start", "--wait", "--log", "log")
        try:
            yield Server(port)
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")


@pytest.fixture(scope="session")
def postgres():
    """One server for the whole run; give each test's tables names of their own."""
    if not programs():
        pytest.skip("PostgreSQL is not installed: there is no initdb on PATH or in /usr/lib/postgresql")
    with serving() as server:
        yield server
