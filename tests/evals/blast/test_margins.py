import pytest
from msgspec.structs import replace
from safetensors.numpy import load_file, save_file

from evals.blast import frozen
from evals.blast.cases import Found, Outcome, replay
from evals.blast.flips import flips_between
from evals.blast.margins import without_rounding
from reading.catalogue import default_catalogue
from reading.encoder import runtime

SLIP = Found("CLERICAL", "900.00", "-100.00", True, "Rent $900.00", 1.0, 0.79)
CLAIM = replace(SLIP, verdict="TENANT-ASSERTED", certified="800.00", amount="-200.00")


def unexcused(before, after):
    return [flip.kind for flip in flips_between(before, list(map(without_rounding, before, after)))]


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        (SLIP, replace(SLIP, needs_reading=False, remark_probability=0.805), []),
        (SLIP, replace(SLIP, needs_reading=False, remark_probability=0.95), ["flag dropped"]),
        (SLIP, replace(SLIP, remark_probability=0.65), ["probability"]),
        (SLIP, replace(SLIP, needs_reading=False), ["flag dropped"]),
        (
            replace(SLIP, remark_probability=0.6),
            replace(SLIP, needs_reading=False, remark_probability=0.81),
            ["flag dropped"],
        ),
        (replace(SLIP, needs_reading=False), replace(SLIP, remark_probability=0.81), ["flag raised"]),
        (replace(SLIP, remark_probability=0.51), replace(CLAIM, remark_probability=0.5), []),
        (SLIP, replace(CLAIM, remark_probability=0.8), ["totals", "CLERICAL -> TENANT-ASSERTED"]),
    ],
)
def test_a_flip_is_excused_only_close_to_its_cut(old, new, left):
    before, after = ([Outcome("a", {"base-rent": each}, "EXCEPTIONS", (each.amount, "0.00"))] for each in (old, new))
    assert unexcused(before, after) == left


def test_an_adapter_that_really_changed_fails_the_gate(tmp_path, monkeypatch):
    cases, before = (each[:30] for each in frozen.load_frozen())
    assert unexcused(before, replay(cases, default_catalogue())) == []
    adapter = load_file(runtime.adapter_path("remarks"))
    adapter["6.intermediate.dense.weight.up"] *= 0
    save_file(adapter, tmp_path / "changed.safetensors")
    changed = runtime.AdaptedEncoder(tmp_path / "changed.safetensors")
    monkeypatch.setattr("reading.readers.remark_model.adapted_encoder", lambda task: changed)
    assert unexcused(before, replay(cases, default_catalogue())) != []


@pytest.mark.parametrize(("probability", "left"), [(0.21, []), (0.6, ["note dropped"])])
def test_a_disclosure_may_go_only_from_close_to_its_cut(probability, left):
    plain = Outcome("a", {"base-rent": SLIP}, "EXCEPTIONS")
    assert unexcused([replace(plain, notes_to_read=True, note_probability=probability)], [plain]) == left
