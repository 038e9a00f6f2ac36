"""Where the hosted model is and what it may cost, from the environment."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from urllib.parse import urlsplit

PREFIX = "ESTOPPEL_OPENAI_"


class NotSetUp(Exception):
    """The hosted reader cannot be used. The message names the setting at fault, and never quotes the key."""


@dataclass(frozen=True)
class HostedSettings:
    base_url: str = field(repr=False)  # it may hold a password
    model: str
    key: str = field(default="", repr=False)
    openai_headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    timeout: float = 180  # seconds for one call
    attempts: int = 3
    pause: float = 1  # seconds before the first retry, doubled for each after it
    daily_calls: int = 1000
    most_characters: int = 60_000
    most_tokens: int = 16_000  # of one reply, with the reasoning before it
    # Dollars for a million tokens, which is microdollars for one.
    input_price: Decimal | None = None
    output_price: Decimal | None = None

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    def cost(self, prompt_tokens: int, completion_tokens: int) -> int | None:
        """In microdollars."""
        if self.input_price is None or self.output_price is None:
            return None
        return round(prompt_tokens * self.input_price + completion_tokens * self.output_price)


def hosted_settings(environment: Mapping[str, str] = os.environ) -> HostedSettings:
    """There is no default endpoint: documents go only where someone has said. Raises NotSetUp."""
    given = {name.removeprefix(PREFIX): value.strip() for name, value in environment.items() if name.startswith(PREFIX)}
    if not given.get("BASE_URL"):
        # OpenAI's own two variables count only as a pair, so that its key never goes to another server.
        given["BASE_URL"] = environment.get("OPENAI_BASE_URL", "").strip()
        given["API_KEY"] = given.get("API_KEY") or environment.get("OPENAI_API_KEY", "").strip()
    if missing := [PREFIX + name for name in ("BASE_URL", "MODEL") if not given.get(name)]:
        raise NotSetUp(f"No hosted model is set up: set {' and '.join(missing)}.")
    if bool(given.get("INPUT_PRICE")) != bool(given.get("OUTPUT_PRICE")):
        raise NotSetUp(f"Set both {PREFIX}INPUT_PRICE and {PREFIX}OUTPUT_PRICE, or neither.")
    return HostedSettings(
        base_url=_address(given["BASE_URL"]),
        model=given["MODEL"],
        key=_key(given.get("API_KEY", "")),
        openai_headers=_openai_headers(environment) if _is_openais(given["BASE_URL"]) else (),
        timeout=float(_number(given, "TIMEOUT", HostedSettings.timeout, least=0.01)),
        attempts=int(_number(given, "ATTEMPTS", HostedSettings.attempts, least=1)),
        pause=float(_number(given, "RETRY_PAUSE", HostedSettings.pause)),
        daily_calls=int(_number(given, "DAILY_CALLS", HostedSettings.daily_calls)),
        most_characters=int(_number(given, "MAX_CHARACTERS", HostedSettings.most_characters, least=1)),
        most_tokens=int(_number(given, "MAX_TOKENS", HostedSettings.most_tokens, least=1)),
        input_price=_number(given, "INPUT_PRICE", 0) if given.get("INPUT_PRICE") else None,
        output_price=_number(given, "OUTPUT_PRICE", 0) if given.get("OUTPUT_PRICE") else None,
    )


def _address(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not url.isprintable():
        raise NotSetUp(f"{PREFIX}BASE_URL must be an address such as http://127.0.0.1:8080/v1.")
    return url


def _is_openais(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme == "https" and f".{parts.hostname}".endswith(".api.openai.com")


def _openai_headers(environment: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """What OpenAI's own clients send from the environment, but never a key in place of ours."""
    custom = (line.partition(":") for line in environment.get("OPENAI_CUSTOM_HEADERS", "").splitlines())
    headers = {
        "openai-organization": environment.get("OPENAI_ORG_ID", "").strip(),
        "openai-project": environment.get("OPENAI_PROJECT_ID", "").strip(),
    } | {name.strip().lower(): value.strip() for name, _, value in custom}
    return tuple((name, value) for name, value in headers.items() if value and name != "authorization")


def _key(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise NotSetUp(f"{PREFIX}API_KEY holds a character that cannot be sent. Copy it again.")
    return key


def _number(given: Mapping[str, str], name: str, default: float, least: float = 0) -> Decimal:
    try:
        number = Decimal(given.get(name) or default)
        if Decimal(str(least)) <= number <= 10**9:
            return number
    except InvalidOperation:
        pass
    raise NotSetUp(f'{PREFIX}{name} is "{given[name]}". It must be a number, {least} or more.')
