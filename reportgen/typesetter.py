"""WeasyPrint: HTML in, a PDF out.

Loading it takes as long as counting a small file, so the `reportgen` program has a second process do that
meanwhile. That process imports this module, which therefore imports nothing heavy. The Python API starts
no process, and gets the same bytes.
"""

import datetime as dt
import gc
import hashlib
import io
import logging
import os
import pickle
import platform
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple, NoReturn

from reportgen.errors import SetupError

INSTALL_PANGO = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "suse": "sudo zypper install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add pango font-noto",
    "Darwin": "brew install pango",
    "Windows": "pacman -S mingw-w64-x86_64-pango  (in MSYS2, from msys2.org)",
}
# Ctrl-C reaches both processes, and is for the first to answer.
SERVE = f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); import {__name__}; {__name__}.serve()"
# Fonts and picture formats are loaded on first use, which need not wait for the report.
WARM_UP = """<html lang="en" style="font-family: Noto Sans, sans-serif"><title>a</title><table><td>a <b>b</b>
<img alt="a" src="data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACwAAAAAAQABAAACAkQBADs=">"""


class NoPango(SetupError):
    """This machine cannot draw a PDF."""

    def __str__(self) -> str:
        return (
            f"a PDF needs the Pango library, so nothing was written. Install it with:\n  {install_line()}\n"
            'The other formats need none: add `--format html`, or `formats=["html"]` in Python.'
        )


class Job(NamedTuple):
    html: str
    archive: bool = False
    figures: bytes = b"{}"  # attached as metrics.json
    description: str = ""  # of those
    date: str = "2000-01-01"


class Pdf(NamedTuple):
    content: bytes
    anchors: list[set[str]]  # those on each page
    missing: set[str]  # characters that no font has, drawn as boxes
    complaints: list[str]  # about the markup


_hand_over: ContextVar[Callable[[Job], Future[Pdf]] | None] = ContextVar("hand_over", default=None)


def submit(job: Job) -> Callable[[], Pdf]:
    """A function that gives the PDF. A second process, if there is one, starts on it at once."""
    hand_over = _hand_over.get()
    return hand_over(job).result if hand_over else partial(typeset, job)


def typeset(job: Job, fonts: Any = None) -> Pdf:
    """Do the job in this process. It can load no file and no address."""
    weasyprint = load_weasyprint()
    options = {"pdf_tags": True, "pdf_variant": "pdf/a-3a" if job.archive else "pdf/ua-1"}
    day = dt.datetime.fromisoformat(job.date).replace(tzinfo=dt.UTC)
    attachment = weasyprint.Attachment(
        file_obj=io.BytesIO(job.figures), name="metrics.json", description=job.description,
        created=day, modified=day, relationship="Data",
    )  # fmt: skip
    identifier = b"reportgen-" + hashlib.sha256(job.figures).hexdigest()[:22].encode()
    with _Complaints() as complaints:
        fetcher = weasyprint.urls.URLFetcher(allowed_protocols={"data"})
        document = weasyprint.HTML(string=job.html, url_fetcher=fetcher).render(font_config=fonts, **options)
        content = document.write_pdf(
            finisher=_unsmoothed if job.archive else None,
            attachments=[attachment],
            pdf_identifier=identifier,
            **options,
        )
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    return Pdf(content, [set(page.anchors) for page in document.pages], missing, complaints)


def _unsmoothed(_: Any, pdf: Any) -> None:
    """PDF/A forbids asking a viewer to smooth a picture, which WeasyPrint does."""
    for stream in pdf.objects:
        if "Interpolate" in getattr(stream, "extra", ()):
            stream.extra["Interpolate"] = "false"


class _Complaints(logging.Handler):
    """What WeasyPrint logs in this thread: it skips what it cannot draw, and raises nothing."""

    def __enter__(self) -> list[str]:
        self.thread, self.messages = threading.get_ident(), list[str]()
        self.setLevel(logging.WARNING)
        logging.getLogger("weasyprint").addHandler(self)
        return self.messages

    def __exit__(self, *_: object) -> None:
        logging.getLogger("weasyprint").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        is_about_fonts = record.module in ("fonts", "text")  # the machine's; `missing` has what matters
        if threading.get_ident() == self.thread and not is_about_fonts:
            self.messages.append(record.getMessage())


def load_weasyprint() -> Any:
    """The library, or an error that says what to do without Pango."""
    from PIL import ImageFile

    as_found = ImageFile.LOAD_TRUNCATED_IMAGES
    try:
        import weasyprint
    except OSError:
        raise NoPango from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = as_found  # WeasyPrint turns it on for the whole process
    return weasyprint


def install_line() -> str:
    """The command that installs Pango on this system."""
    systems = [platform.system()]
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        systems += [release["ID"], *release.get("ID_LIKE", "").split()]
    return next((INSTALL_PANGO[name] for name in systems if name in INSTALL_PANGO), INSTALL_PANGO["debian"])


@contextmanager
def second_process(wanted: bool) -> Iterator[None]:
    """Within this, jobs go to a process that starts now. None is needed once WeasyPrint is loaded here."""
    if not wanted or "weasyprint" in sys.modules:
        yield
        return
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # so that it finds what we do
    command = [sys.executable, "-P", "-c", SERVE]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
    courier = ThreadPoolExecutor(1)
    token = _hand_over.set(lambda job: courier.submit(_ask, process, job))
    try:
        yield
    finally:
        _hand_over.reset(token)
        process.kill()
        courier.shutdown()
        process.communicate()


def _ask(process: subprocess.Popen[bytes], job: Job) -> Pdf:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(job))
        process.stdin.flush()
        answer = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise SetupError(
            "the process that draws the PDF ended early, perhaps for lack of memory, so nothing was written. "
            "Run this again, or leave the PDF out with `--format html`."
        ) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def serve() -> NoReturn:
    """The second process: jobs come on its standard input, and it ends the moment that is closed."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or what a library prints would spoil them
    jobs = queue.SimpleQueue[Job]()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    gc.disable()  # a layout's objects live until it is done
    fonts = None
    with suppress(Exception):  # any failure comes again with the first job
        fonts = load_weasyprint().text.fonts.FontConfiguration()
        typeset(Job(WARM_UP), fonts)
    while True:
        pickle.dump(_outcome(jobs.get(), fonts), answers)
        answers.flush()
        gc.collect()


def _outcome(job: Job, fonts: Any) -> Pdf | Exception:
    try:
        return typeset(job, fonts)
    except (NoPango, MemoryError) as error:
        return error
    except Exception as error:  # which may not be one that can be pickled
        failure = RuntimeError(f"{type(error).__name__}: {error}")
        failure.add_note(traceback.format_exc())
        return failure
