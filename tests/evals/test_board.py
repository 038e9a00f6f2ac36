import pytest
from django.urls import reverse
from msgspec.structs import replace

from evals import store
from evals.gates import Gate, Gates
from tests.evals.samples import columns_run


@pytest.fixture(autouse=True)
def nothing_recorded(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "RECORDED", tmp_path / "recorded.jsonl")


def stored(**heading):
    run = columns_run()
    run = replace(run, heading=replace(run.heading, **heading))
    store.store_run(run, run.report())
    return reverse("eval-run", args=[run.heading.id])


def test_an_empty_board_says_how_to_make_a_run(viewer, client_of):
    assert "Nothing has been measured here yet" in client_of(viewer).get(reverse("evals")).text


def test_the_board_lists_a_run_with_its_rows_interval_floor_and_gates(viewer, client_of):
    gates = (Gate("right", at_least=0.99), Gate("unsound", at_most=0), Gate("cost", at_most=1))
    address = stored(gates=Gates(gates, "d1"))
    page = client_of(viewer).get(reverse("evals")).text
    for words in (address, "342/372, 88.7-94.3%", "boxes 91.9%", "1 opposed", "1 satisfied", "1 unresolved"):
        assert words in page


def test_a_runs_page_has_its_figures_and_no_word_of_its_documents(viewer, client_of):
    page = client_of(viewer).get(stored()).text
    assert all(words in page for words in ("Right, by family", "assertion-rent", "not measured", "Exact McNemar"))
    quotes = [item.quote for answer in columns_run().answers for item in answer.items if item.quote]
    assert quotes
    assert not any(words in page for words in (*quotes, "EC-0001", "Suite 100"))


def test_a_second_run_with_equal_guards_is_differenced(viewer, client_of):
    first = stored()
    later = columns_run().heading.started.replace(year=2099)
    assert first in client_of(viewer).get(stored(id="20990101-000000-0000", started=later)).text


def test_the_figures_recorded_with_the_release_are_shown_with_their_caveat(viewer, client_of):
    store.record_reports([columns_run().report()])
    assert "None is a real return" in client_of(viewer).get(reverse("evals")).text
    assert client_of(viewer).get(reverse("eval-run", args=[columns_run().heading.id])).status_code == 200


def test_markup_in_a_sets_name_stays_text(viewer, client_of):
    for address in (stored(set_name="<script>x</script>"), reverse("evals")):
        assert "&lt;script&gt;x" in client_of(viewer).get(address).text


def test_the_board_needs_a_login_takes_no_writes_and_knows_no_other_run(manager, client, client_of):
    for address in (reverse("evals"), stored()):
        assert client.get(address).status_code == 302
        assert client_of(manager).post(address).status_code == 405
    assert client_of(manager).get(reverse("eval-run", args=["20200101-000000-0000"])).status_code == 404
