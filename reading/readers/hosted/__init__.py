"""The `openai` reader: any OpenAI-compatible endpoint, gated, with the local reader beside and beneath it."""

from foundation.installation import data_directory
from reading.readers.hosted.ledger import CallCap, FileLedger, ReplyCache
from reading.readers.hosted.reader import NAME, HostedReader, without_hosted
from reading.readers.hosted.settings import HostedSettings, NotSetUp, hosted_settings

__all__ = [
    "NAME",
    "CallCap",
    "HostedReader",
    "HostedSettings",
    "NotSetUp",
    "ReplyCache",
    "command_reader",
    "hosted_settings",
    "without_hosted",
]

LEDGER_NAME = "hosted-replies.sqlite3"


def command_reader() -> HostedReader:
    """The reader that the environment describes, with its cache and count in one file. Raises NotSetUp."""
    settings = hosted_settings()
    ledger = FileLedger(data_directory() / LEDGER_NAME)
    return HostedReader(settings, ledger, ledger)
