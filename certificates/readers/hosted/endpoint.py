"""One call to an OpenAI-compatible server. No failure quotes the server, whose words may echo the key."""

import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any

import msgspec
import openai

from certificates.readers.hosted.prompt import Question
from certificates.readers.hosted.settings import HostedSettings

MOST_REPLY_BYTES = 1_000_000
_WORTH_RETRYING = (408, 409, 429)
_MAY_BE_DIALECT = (400, 415, 422, 501)

Tokens = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Shape(Enum):
    SCHEMA = auto()
    ANY_JSON = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Dialect:
    """What a server understands. It starts as the strictest and gives way as the server objects."""

    shape: Shape = Shape.SCHEMA
    limit_name: str = "max_tokens"
    has_temperature: bool = True

    def after(self, objection: str) -> "Dialect | None":
        if "max_tokens" in objection and "max_completion_tokens" in objection and self.limit_name == "max_tokens":
            return replace(self, limit_name="max_completion_tokens")
        if "temperature" in objection and self.has_temperature:
            return replace(self, has_temperature=False)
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


def call(settings: HostedSettings, question: Question, dialect: Dialect, most_tokens: int) -> Completion:
    """Raises CallFailed."""
    try:
        body = _post(settings, _request(settings, question, dialect, most_tokens))
        return msgspec.json.decode(body, type=Completion)
    except (openai.APITimeoutError, TimeoutError):
        raise CallFailed("timed out") from None
    except openai.APIStatusError as error:
        raise _status_failure(error, dialect) from None
    except (ValueError, msgspec.DecodeError):
        raise CallFailed("sent a reply that could not be read") from None
    except Exception:  # while a body is read, the HTTP library's own errors come through unwrapped
        raise CallFailed("could not be reached") from None


@cache
def _client(settings: HostedSettings) -> openai.OpenAI:
    return openai.OpenAI(
        base_url=settings.base_url,
        api_key=settings.key or "none",
        timeout=settings.timeout,
        max_retries=0,  # every call must pass the daily cap
        # A redirect would send the document to a host that nobody named.
        http_client=openai.DefaultHttpxClient(follow_redirects=False),
    )


def _request(settings: HostedSettings, question: Question, dialect: Dialect, most_tokens: int) -> dict[str, Any]:
    messages = [{"role": "system", "content": question.rules}, {"role": "user", "content": question.certificate}]
    request: dict[str, Any] = {"model": settings.model, "messages": messages, dialect.limit_name: most_tokens}
    if dialect.has_temperature:
        request["temperature"] = 0
    if dialect.shape is Shape.SCHEMA:
        schema = {"name": "readings", "strict": True, "schema": question.schema}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    elif dialect.shape is Shape.ANY_JSON:
        request["response_format"] = {"type": "json_object"}
    return request


def _post(settings: HostedSettings, request: dict[str, Any]) -> bytes:
    """The client's time-out starts again with each byte, so a server that drips needs a deadline of ours."""
    deadline, body = time.monotonic() + settings.timeout, b""
    with _client(settings).chat.completions.with_streaming_response.create(**request) as response:
        for chunk in response.iter_bytes():
            body += chunk
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(body) > MOST_REPLY_BYTES:
                raise ValueError("the reply is too long")
    return body


def _status_failure(error: openai.APIStatusError, dialect: Dialect) -> CallFailed:
    status, objection = error.status_code, error.message.lower()
    if status in (401, 403):
        return CallFailed(f"did not take the key (HTTP {status})", may_pass=False)
    if status == 404:
        return CallFailed("was not found: check its address and name (HTTP 404)", may_pass=False)
    if status in _MAY_BE_DIALECT or (status == 500 and "response_format" in objection):
        return CallFailed(f"did not take the request (HTTP {status})", may_pass=False, dialect=dialect.after(objection))
    asked = error.response.headers.get("retry-after", "")
    wait = float(asked) if asked.isascii() and asked.isdigit() else 0
    return CallFailed(f"answered HTTP {status}", may_pass=status in _WORTH_RETRYING or status >= 500, wait=wait)
