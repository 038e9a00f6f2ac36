import pytest

from reading.readers.hosted.reply import Answer, Rubbish, parse_reply
from reading.readers.records import Basis

ITEM = '{"entry": "Rent, }: $10.10", "basis": "records", "value": "10.10"}'
REPLY = f'{{"rent": {ITEM}}}'


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{REPLY}\n```",
        f'Sure {{see below}}, the "answer": {REPLY} Hope that helps.',
        f"<think>Perhaps {REPLY.replace('10.10', '9')}</think>{REPLY}",
        f'{{"rent": {ITEM},\n}}',
        f'{{"items": {REPLY}}}',
        f'{{"verdict": "AGREES", "rent": {ITEM}}}',
        REPLY.replace('"10.10"', "10.10"),
        REPLY.replace('"records"', '" Records", "remark": null'),
    ],
)
def test_syntax_is_forgiven(reply):
    assert parse_reply(reply, ["rent"]) == {"rent": Answer("Rent, }: $10.10", "", Basis.RECORDS, "10.10", "")}


@pytest.mark.parametrize(
    "reply",
    [
        "",
        REPLY[:-8],
        REPLY.replace("records", "probably records"),
        REPLY.replace(', "value": "10.10"', ""),
        REPLY.replace('"10.10"', '["10.10"]'),
        f'{{"rent": {ITEM}, "rent": {ITEM.replace("10.10", "9")}}}',
        f"{REPLY} or {REPLY.replace('10.10', '9')}",
        '{"a":' * 5000,
    ],
    ids=lambda reply: reply[:60],
)
def test_content_is_never_guessed(reply):
    with pytest.raises(Rubbish):
        parse_reply(reply, ["rent"])
