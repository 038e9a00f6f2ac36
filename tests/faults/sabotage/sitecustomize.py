"""Loaded into the product's real processes by the fault tests, so that the product itself needs no test hook.

A process that reaches a point for which the test has laid `hold-POINT` says so with `at-POINT`, and waits there.
"""

import os
import resource
import signal
import time
from pathlib import Path

import django

SIGNALS = Path(os.environ["SABOTAGE_DIR"])


def reach(point):
    hold, arrived = SIGNALS / f"hold-{point}", SIGNALS / f"at-{point}"
    if hold.exists() and not arrived.exists():
        arrived.touch()
        while hold.exists():
            time.sleep(0.05)


def after(owner, name, then):
    real = getattr(owner, name)

    def wrapped(*arguments, **options):
        result = real(*arguments, **options)
        then(*arguments)
        return result

    setattr(owner, name, wrapped)


def crash_on_poison(name, *_):
    if "poison" in name:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.kill(os.getpid(), signal.SIGSEGV)


def count_ocr(_process, _picture, number):
    with (SIGNALS / "ocr-pages").open("a") as tally:
        print(number, file=tally)
    if number == 2:
        reach("ocr")


def sabotage(*_):
    from certificates.services import checking, reading, uploads
    from reading import intake
    from reading.intake.scan.process import OcrProcess

    after(intake, "read_pages", crash_on_poison)
    after(OcrProcess, "read", count_ocr)
    after(reading, "read_statements", lambda *_: reach("reading"))
    after(checking, "store_check", lambda *_: reach("write"))
    after(uploads, "admit", lambda *_: reach("upload"))
    django.setup = real_setup


real_setup = django.setup
after(django, "setup", sabotage)
