"""One call to an OpenAI-compatible server. No failure quotes the server, whose words may echo the key."""

import re
import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Annotated, Any

import httpx2
import msgspec

from reading.readers.hosted.askable import Askable
from reading.readers.hosted.connection import client_for, completions_address
from reading.readers.hosted.retry_after import seconds_asked
from reading.readers.hosted.settings import HostedSettings

MOST_REPLY_BYTES = 1_000_000
_WORTH_RETRYING = (408, 409, 429)
_MAY_BE_DIALECT = (400, 413, 415, 422, 501)
_TOO_MANY_TOKENS = re.compile(r"context|max\w*tokens|too large")

Tokens = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Shape(Enum):
    SCHEMA = auto()
    ANY_JSON = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Dialect:
    """What a server understands. It starts as the strictest and gives way as the server objects."""

    most_tokens: int
    shape: Shape = Shape.SCHEMA
    limit_name: str = "max_tokens"
    has_temperature: bool = True

    def after(self, objection: str, fewest_tokens: int) -> "Dialect | None":
        if "max_tokens" in objection and "max_completion_tokens" in objection and self.limit_name == "max_tokens":
            return replace(self, limit_name="max_completion_tokens")
        if "temperature" in objection and self.has_temperature:
            return replace(self, has_temperature=False)
        if _TOO_MANY_TOKENS.search(objection) and self.most_tokens > fewest_tokens:
            return replace(self, most_tokens=max(self.most_tokens // 2, fewest_tokens))
        if "context" in objection or self.shape is Shape.TEXT:
            return None
        return replace(self, shape=Shape.ANY_JSON if self.shape is Shape.SCHEMA else Shape.TEXT)


@dataclass
class CallFailed(Exception):
    cause: str  # completes "The hosted model ..."
    may_pass: bool = True
    wait: float = 0  # seconds that the server asked for
    dialect: Dialect | None = None  # one to try instead


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Spent(msgspec.Struct):
    prompt_tokens: Tokens | None = None
    completion_tokens: Tokens | None = None


class Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Spent | None = None


def call(settings: HostedSettings, question: Askable, dialect: Dialect) -> Completion:
    """Raises CallFailed."""
    try:
        response, body = _post(settings, _request(settings, question, dialect))
        if response.is_success:
            return msgspec.json.decode(body, type=Completion)
    except (httpx2.TimeoutException, TimeoutError):
        raise CallFailed("timed out") from None
    except (ValueError, msgspec.DecodeError):
        raise CallFailed("sent a reply that could not be read") from None
    except Exception:  # the network's errors, and those of a proxy or certificate file that the environment names
        raise CallFailed("could not be reached") from None
    raise _status_failure(response, body.decode(errors="replace").lower(), question, dialect)


def _request(settings: HostedSettings, question: Askable, dialect: Dialect) -> dict[str, Any]:
    messages = [{"role": "system", "content": question.rules}, {"role": "user", "content": question.text}]
    request: dict[str, Any] = {"model": settings.model, "messages": messages, dialect.limit_name: dialect.most_tokens}
    if dialect.has_temperature:
        request["temperature"] = 0
    if dialect.shape is Shape.SCHEMA:
        schema = {"name": "readings", "strict": True, "schema": question.schema}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif dialect.shape is Shape.ANY_JSON:
        request["response_format"] = {"type": "json_object"}
    return request


def _post(settings: HostedSettings, request: dict[str, Any]) -> tuple[httpx2.Response, bytes]:
    """The client's time-out starts again with each byte, so a server that drips needs a deadline of ours."""
    deadline, body = time.monotonic() + settings.timeout, b""
    with client_for(settings).stream("POST", completions_address(settings), json=request) as response:
        for chunk in response.iter_bytes():
            body += chunk
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(body) > MOST_REPLY_BYTES:
                raise ValueError("the reply is too long")
    return response, body


def _status_failure(response: httpx2.Response, objection: str, question: Askable, dialect: Dialect) -> CallFailed:
    status = response.status_code
    if status in (401, 403):
        return CallFailed(f"did not take the key (HTTP {status})", may_pass=False)
    if status == 404:
        return CallFailed("was not found: check its address and name (HTTP 404)", may_pass=False)
    if status in _MAY_BE_DIALECT or (status == 500 and "response_format" in objection):
        instead = dialect.after(objection, question.fewest_tokens)
        return CallFailed(f"did not take the request (HTTP {status})", may_pass=False, dialect=instead)
    wait = seconds_asked(response.headers)
    return CallFailed(f"answered HTTP {status}", may_pass=status in _WORTH_RETRYING or status >= 500, wait=wait)
