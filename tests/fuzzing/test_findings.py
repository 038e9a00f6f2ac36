"""Each target holds its own assertions, and raises on anything but a refusal."""

import pytest

from tests.fuzzing.targets import TARGETS
from tests.packets import DATA

FINDINGS = sorted((DATA / "fuzzing").glob("*/*"))


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_for_its_first_seed(name):
    target, seeds = TARGETS[name]
    target(seeds()[0])


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_what_the_fuzzer_once_broke_is_read_or_refused(path):
    TARGETS[path.parent.name][0](path.read_bytes())
