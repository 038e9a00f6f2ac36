import json
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from certificates.interchange import comparison_json
from certificates.pipeline import compare
from reading.readers.hosted import asking, retry_after
from reading.readers.hosted.ledger import FileLedger
from tests.model_server import KEY, PLAIN_PACKET, TRUE_REPLY, completion, failure

GOOD = completion(TRUE_REPLY)


def read(text=PLAIN_PACKET):
    [compared] = compare([("packet.txt", text.encode())], reader="openai")
    return compared


def stalls(handler):
    handler.server.closing.wait(5)


def drips(handler):
    handler.send(200, " ", {"Content-Length": 10_000})
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")


def test_one_call_reads_a_certificate_with_the_rules_first_and_a_strict_schema(endpoint):
    endpoint.will_say(GOOD)
    compared, _ = read(), read(PLAIN_PACKET.replace("Suite 240", "Suite 310"))
    first, second = endpoint.requests
    assert {item.reader for item in compared.reading.items.values()} == {"openai"}
    assert not any(finding.needs_reading for finding in compared.check.findings)
    assert first["messages"][0] == second["messages"][0]
    assert first["response_format"]["json_schema"]["strict"] is True
    assert endpoint.keys[0] == f"Bearer {KEY}"


def test_a_second_reading_costs_nothing_until_the_model_or_the_text_changes(endpoint, monkeypatch):
    endpoint.will_say(GOOD)
    first, again = read(), read()
    assert (len(endpoint.requests), again.reading.usage.cached, again.reading.usage.calls) == (1, True, 0)
    assert again.check == first.check
    read(PLAIN_PACKET.replace("12,280", "12,000"))
    monkeypatch.setenv("ESTOPPEL_OPENAI_MODEL", "another")
    read()
    assert len(endpoint.requests) == 3


def test_tokens_time_and_cost_are_counted_over_every_call(endpoint, monkeypatch):
    monkeypatch.setenv("ESTOPPEL_OPENAI_INPUT_PRICE", "0.15")
    monkeypatch.setenv("ESTOPPEL_OPENAI_OUTPUT_PRICE", "0.60")
    endpoint.will_say(completion("No idea."), GOOD)
    usage = read().reading.usage
    assert (usage.calls, usage.prompt_tokens, usage.completion_tokens, usage.cost_microdollars) == (2, 2000, 400, 540)
    assert usage.seconds > 0


@pytest.mark.parametrize(
    ("reply", "cause", "calls"),
    [
        (stalls, "timed out", 3),
        (drips, "timed out", 3),
        (lambda handler: None, "could not be reached", 3),
        (lambda handler: handler.send(200, "{", {"Content-Length": 99}), "could not be reached", 3),
        (failure(429), "HTTP 429", 3),
        (failure(503), "HTTP 503", 3),
        (completion(None, refusal="I cannot."), "refused", 3),
        (completion(None, "content_filter"), "refused", 3),
        (completion(TRUE_REPLY, "length"), "cut off at 16,000 tokens (ESTOPPEL_OPENAI_MAX_TOKENS)", 1),
        (completion("The lease looks fine."), "could not be read", 3),
        ((200, "<html>Sign in</html>", {"Content-Type": "text/html"}), "could not be read", 3),
        ((200, '{"choices": []}', {}), "could not be read", 3),
        (failure(400, "bad request"), "HTTP 400", 3),
        (failure(400, "the context window is full"), "HTTP 400", 5),
        (failure(401), "did not take the key", 1),
        (failure(404), "was not found", 1),
        (failure(307, Location="/elsewhere"), "HTTP 307", 1),
    ],
)
def test_a_failure_ends_in_a_bounded_retry_and_the_local_reading_flagged(endpoint, monkeypatch, reply, cause, calls):
    monkeypatch.setenv("ESTOPPEL_OPENAI_TIMEOUT", "0.3" if cause == "timed out" else "30")
    endpoint.will_say(reply)
    compared = read()
    assert compared.reading.usage.calls == calls
    assert all(cause in finding.step_downs[0] and finding.needs_reading for finding in compared.check.findings)
    assert compared.check.balances_at_issue == -54_000


def test_a_failure_is_not_cached(endpoint):
    endpoint.will_say(*[completion("Rubbish")] * 3, GOOD)
    assert [read().reading.items["base-rent"].reader for _ in range(2)] == ["local", "openai"]


def test_it_waits_as_long_as_the_server_asks_within_a_limit(endpoint, monkeypatch):
    waits = []
    monkeypatch.setattr(asking.time, "sleep", waits.append)
    endpoint.will_say(failure(429, Retry_After=7), failure(429, Retry_After=86400), GOOD)
    assert read().reading.items["base-rent"].reader == "openai"
    assert waits == [7, asking.LONGEST_WAIT]


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"Retry-After": "2.5"}, 2.5),
        ({"retry-after-ms": "1500"}, 1.5),
        ({"retry-after-ms": "1500", "Retry-After": "2"}, 1.5),
        ({"retry-after-ms": "soon", "Retry-After": "2"}, 2),
        ({"Retry-After": "Tue, 01 Sep 2026 12:00:09 GMT"}, 9),
        ({"Retry-After": "Tuesday, 01-Sep-26 12:00:09 GMT"}, 9),
        ({"Retry-After": "Tue Sep  1 12:00:09 2026"}, 9),
        ({"Retry-After": "Tue, 01 Sep 2026 11:00:00 GMT"}, 0),
        ({"Retry-After": "inf"}, asking.LONGEST_WAIT),
        *(({"Retry-After": rubbish}, 0) for rubbish in ("", "-3", "nan", "soon", "Tue, 99 Sep 2026 12:00:09 GMT")),
    ],
)
def test_every_form_of_retry_after_is_obeyed_by_the_servers_clock(endpoint, monkeypatch, headers, wait):
    def busy(handler):
        handler.date_time_string = lambda: "Tue, 01 Sep 2026 12:00:00 GMT"
        handler.send(*failure(503, **headers))

    waits = []
    monkeypatch.setattr(asking.time, "sleep", waits.append)
    endpoint.will_say(busy, GOOD)
    assert read().reading.items["base-rent"].reader == "openai"
    assert waits == [wait]


def test_a_date_from_a_server_that_gives_no_time_of_its_own_is_by_our_clock(monkeypatch):
    monkeypatch.setattr(retry_after.time, "time", lambda: 100)
    assert retry_after.seconds_asked({"retry-after": "Thu, 01 Jan 1970 00:01:49 GMT"}) == 9


def model_that(needs=0, allows=10**6, objection=""):
    def reply(handler):
        request = handler.server.requests[-1]
        budget = request.get("max_tokens") or request["max_completion_tokens"]
        answer = GOOD if budget >= needs else completion(None, "length")
        handler.send(*(failure(400, objection) if budget > allows else answer))

    return reply


def test_a_reasoning_model_has_room_at_the_first_call(endpoint):
    endpoint.will_say(model_that(needs=12_000))
    reading = read().reading
    assert (reading.items["base-rent"].reader, reading.usage.calls) == ("openai", 1)


@pytest.mark.parametrize(("budget", "reader"), [(40_000, "openai"), (500, "local")])
def test_the_token_budget_is_a_setting_and_is_never_passed(endpoint, monkeypatch, budget, reader):
    monkeypatch.setenv("ESTOPPEL_OPENAI_MAX_TOKENS", str(budget))
    endpoint.will_say(model_that(needs=30_000))
    assert read().reading.items["base-rent"].reader == reader
    assert [request["max_tokens"] for request in endpoint.requests] == [budget]


@pytest.mark.parametrize(
    "objection",
    [
        "max_tokens is too large: this model supports at most 4096",
        "The maximum context length is 8192",
        "inputs tokens + max_new_tokens must be <= 8192",
        "'max_tokens' or 'max_completion_tokens' is too large",
    ],
)
def test_a_smaller_model_is_given_a_budget_that_it_takes_from_then_on(endpoint, objection):
    endpoint.will_say(model_that(allows=4096, objection=objection))
    assert read().reading.items["base-rent"].reader == "openai"
    assert read(PLAIN_PACKET.replace("Suite 240", "Suite 310")).reading.usage.calls == 1
    assert endpoint.requests[-1]["response_format"]["type"] == "json_schema"


def test_a_budget_lowered_for_one_long_certificate_grows_again(endpoint):
    endpoint.will_say(failure(400, "the context window is full"), GOOD, model_that(needs=12_000))
    read()
    assert read(PLAIN_PACKET.replace("Suite 240", "Suite 310")).reading.items["base-rent"].reader == "openai"
    assert [request["max_tokens"] for request in endpoint.requests] == [16_000, 8000, 8000, 16_000]


def test_a_server_without_schemas_is_asked_more_plainly_from_then_on(endpoint):
    objection = failure(400, "response_format is not supported")
    endpoint.will_say(objection, objection, completion(f"Here:\n```json\n{json.dumps(TRUE_REPLY)}\n```"))
    assert read().reading.items["base-rent"].reader == "openai"
    read(PLAIN_PACKET.replace("Suite 240", "Suite 310"))
    shapes = [request.get("response_format", {}).get("type") for request in endpoint.requests]
    assert shapes == ["json_schema", "json_object", None, None]


def test_a_model_that_takes_other_parameters_keeps_the_schema(endpoint):
    objections = ["Use 'max_completion_tokens' instead of 'max_tokens'.", "'temperature' does not support 0."]
    endpoint.will_say(*(failure(400, words) for words in objections), GOOD)
    read()
    assert set(endpoint.requests[-1]) == {"model", "messages", "max_completion_tokens", "response_format"}


def test_the_daily_cap_counts_retries_and_stops_the_calls(endpoint, monkeypatch):
    monkeypatch.setenv("ESTOPPEL_OPENAI_DAILY_CALLS", "2")
    causes = [read().check.findings[0].step_downs[0] for _ in range(2)]
    assert len(endpoint.requests) == 2
    assert all("cap of 2 calls" in cause for cause in causes)


def test_the_cap_holds_across_runs_that_overlap_and_starts_again_each_day(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        taken = pool.map(lambda _: FileLedger(tmp_path / "ledger").take(date(2026, 9, 1), 5), range(24))
    assert sum(taken) == 5
    assert FileLedger(tmp_path / "ledger").take(date(2026, 9, 2), 5)


def test_a_certificate_beyond_the_limit_is_not_sent_in_part(endpoint, monkeypatch):
    monkeypatch.setenv("ESTOPPEL_OPENAI_MAX_CHARACTERS", "100")
    assert "over 100 characters" in read().check.findings[0].step_downs[0]
    assert endpoint.requests == []


def test_the_key_is_in_no_log_or_result_though_the_server_echoes_it(endpoint, caplog):
    caplog.set_level(logging.DEBUG)
    endpoint.will_say(failure(401, f"Incorrect key {KEY}"))
    assert KEY not in json.dumps(comparison_json([read()])) + caplog.text
