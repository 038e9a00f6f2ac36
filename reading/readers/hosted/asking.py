"""Getting one question's answer: from the cache, else by a bounded number of calls under the daily cap."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from reading.readers.hosted.askable import Askable
from reading.readers.hosted.endpoint import CallFailed, Completion, Dialect, call
from reading.readers.hosted.ledger import CallCap, ReplyCache, call_day
from reading.readers.hosted.reply import Rubbish
from reading.readers.hosted.settings import PREFIX, HostedSettings
from reading.readers.records import Usage

Parsed = TypeVar("Parsed")

LONGEST_WAIT = 30

# What each server turned out to understand, so that it objects once and not for every certificate.
_dialects: dict[HostedSettings, Dialect] = {}


@dataclass(frozen=True)
class Asked(Generic[Parsed]):
    usage: Usage
    answer: Parsed | None = None
    failure: str = ""  # completes "The hosted model ..."


def ask(
    question: Askable, parse: Callable[[str], Parsed], settings: HostedSettings, cache: ReplyCache, cap: CallCap
) -> Asked[Parsed]:
    """`parse` raises Rubbish for a reply that is worth asking for again."""
    fingerprint = question.fingerprint(settings.base_url, settings.model)
    if (kept := cache.get(fingerprint)) is not None:
        with suppress(Rubbish):
            return Asked(Usage(cost_microdollars=settings.cost(0, 0), cached=True), parse(kept))
    calls = _Calls(question, parse, settings, cap)
    try:
        reply = calls.until_answered()
    except CallFailed as failed:
        return Asked(calls.usage, failure=failed.cause)
    cache.put(fingerprint, reply)
    return Asked(calls.usage, parse(reply))


class _Calls:
    def __init__(
        self, question: Askable, parse: Callable[[str], object], settings: HostedSettings, cap: CallCap
    ) -> None:
        self._question, self._parse, self._settings, self._cap = question, parse, settings, cap
        self._dialect = _dialects.get(settings, Dialect(settings.most_tokens))
        self.usage = Usage(cost_microdollars=settings.cost(0, 0))

    def until_answered(self) -> str:
        attempts = 1
        while True:
            try:
                reply = self._reply(self._call())
            except CallFailed as failed:
                if failed.dialect:  # there are only so many, so this ends
                    self._dialect = failed.dialect
                    continue
                if not failed.may_pass or attempts >= self._settings.attempts:
                    raise
                time.sleep(min(LONGEST_WAIT, max(failed.wait, self._settings.pause * 2 ** min(attempts - 1, 10))))
                attempts += 1
            else:
                _dialects[self._settings] = self._dialect
                return reply

    def _call(self) -> Completion:
        most = self._settings.daily_calls
        if not self._cap.take(call_day(), most):
            raise CallFailed(f"has had the day's cap of {most:,} calls", may_pass=False)
        started = time.monotonic()
        try:
            return call(self._settings, self._question, self._dialect)
        finally:
            seconds = round(self.usage.seconds + time.monotonic() - started, 3)
            self.usage = replace(self.usage, calls=self.usage.calls + 1, seconds=seconds)

    def _reply(self, completion: Completion) -> str:
        self._count_tokens(completion)
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise CallFailed("refused to answer")
        if choice.finish_reason == "length":
            raise self._cut_off()
        reply = choice.message.content or ""
        try:
            self._parse(reply)
        except Rubbish:
            raise CallFailed("sent a reply that could not be read") from None
        return reply

    def _cut_off(self) -> CallFailed:
        """It is worth paying for another try only where the server's objections left room under the budget."""
        given, budget = self._dialect.most_tokens, self._settings.most_tokens
        if given >= budget:
            return CallFailed(f"was cut off at {budget:,} tokens ({PREFIX}MAX_TOKENS)", may_pass=False)
        self._dialect = replace(self._dialect, most_tokens=min(2 * given, budget))
        return CallFailed("was cut off")

    def _count_tokens(self, completion: Completion) -> None:
        if spent := completion.usage:
            asked = self.usage.prompt_tokens + (spent.prompt_tokens or 0)
            answered = self.usage.completion_tokens + (spent.completion_tokens or 0)
            cost = self._settings.cost(asked, answered)
            self.usage = replace(self.usage, prompt_tokens=asked, completion_tokens=answered, cost_microdollars=cost)
