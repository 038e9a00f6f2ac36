"""Log lines that carry ids, counts and durations, and never a document's text or a secret."""

import json
import logging
import re
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

logger = logging.getLogger("estoppel")
# One-time links carry their secret in the path, and a server error logs the path.
_SECRET = re.compile(r"(?<=/)[\w.:-]{30,}|(?<=://)[^/@\s]+(?=@)")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def log_event(event: str, *, level: int = logging.INFO, error: BaseException | None = None, **facts: object) -> None:
    logger.log(level, event, exc_info=error, extra={"facts": facts})


@contextmanager
def stage(name: str, **facts: object) -> Iterator[None]:
    started = time.perf_counter()
    yield
    log_event(
        "stage", level=logging.INFO, error=None, stage=name, seconds=round(time.perf_counter() - started, 4), **facts
    )


class LineFormatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        event = _SECRET.sub(lambda found: found[0] if _UUID.fullmatch(found[0]) else "***", record.getMessage())
        facts: dict[str, object] = dict(getattr(record, "facts", {}))
        frames: list[str] = []
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message often quotes its input, so only its class and frames are logged.
            facts["error"] = type(error).__name__
            frames = [f"{at.filename}:{at.lineno} in {at.name}" for at in traceback.extract_tb(error.__traceback__)]
        if self.as_json:
            line = {"time": when, "level": record.levelname, "logger": record.name, "event": event, **facts}
            return json.dumps(line | ({"frames": frames} if frames else {}), default=str)
        words = [when, record.levelname, event, *(f"{name}={value}" for name, value in facts.items())]
        return "\n    ".join([" ".join(words), *frames])
