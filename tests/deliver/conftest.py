"""A mail server and a webhook on loopback, and a nightly job that delivers to them."""

import email.policy
import json
import ssl
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.nights import CONFIG, GOOD, counts, day
from tests.servers import held_port


class Inbox:
    """It refuses any recipient called `gone`."""

    def __init__(self, port):
        self.port, self.url = port, f"smtp://127.0.0.1:{port}"
        self.mails, self.envelopes, self.logins = [], [], []

    def to(self, *names, **keys):
        addresses = [f"{name}@example.org" for name in names or ["lead"]]
        return {"mail": {"to": addresses, "from": "reports@example.org", "server": self.url}, **keys}

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.envelopes.append(envelope)
        return "250 OK"

    def log_in(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=not given.password.startswith(b"wrong"), handled=False)


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def tls(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


@pytest.fixture
def trust(authority, tmp_path, monkeypatch):
    authority.cert_pem.write_to_path(path := tmp_path / "authority.pem")
    return lambda variable: monkeypatch.setenv(variable, str(path))


@pytest.fixture
def mail_server():
    def start(**options):
        with held_port() as port:
            inbox = Inbox(port)
        options |= {"authenticator": inbox.log_in, "auth_require_tls": False, "server_hostname": "test"}
        (controller := Controller(inbox, hostname="127.0.0.1", port=port, **options)).start()
        running.callback(controller.stop)
        return inbox

    with ExitStack() as running:
        yield start


@pytest.fixture
def inbox(mail_server):
    return mail_server()


class Hook(BaseHTTPRequestHandler):
    """It answers 404 to any path with `gone` in it."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "gone" not in self.path:
            self.server.posts.append((self.path, body))
        self.send_response(404 if "gone" in self.path else 200)
        self.end_headers()
        self.wfile.write(b'{"ok": true}' if "/bot" in self.path else b"ok")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def web_server(monkeypatch):
    def start(tls=None):
        server = running.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Hook))
        server.posts, server.place = [], f"127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        running.callback(server.shutdown)
        return server

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as running:
        yield start


@pytest.fixture
def webhook(web_server):
    return web_server()


@pytest.fixture
def send(project):
    """Write a night's input, unless `found` is None, and build it with --send."""

    def run(deliver, *arguments, n=1, found=GOOD, formats="json", **keys):
        if found is not None:
            project.write(f"in/{day(n)}.csv", found if isinstance(found, str) else counts(found))
        project.write("job.yaml", CONFIG | {"gate": {"min": {"accuracy": 0.9}}} | keys | {"deliver": deliver})
        return project.run("build", "job.yaml", "--send", "--date", day(n), "--format", formats, *arguments)

    return run
