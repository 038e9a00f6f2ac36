import json

import pytest
from click.testing import CliRunner

from estoppel_site.cli import main
from tests.factories import DATA
from tests.rolls import csv_of

BROKER = DATA / "rent-rolls" / "broker.xlsx"


def extract(*arguments):
    return CliRunner().invoke(main, ["extract", *map(str, arguments)])


@pytest.fixture
def unclear(tmp_path):
    (path := tmp_path / "roll.csv").write_bytes(csv_of("Suite|Tenant|Rent|Lease End\n101|Pinch|28800|04/03/2039"))
    return path


def test_json_has_the_designs_shape_with_null_for_what_the_file_lacks():
    first = json.loads(extract("--format", "json", BROKER).stdout)["suites"][0]
    assert (first["property"], first["suite"], first["area"]) == ("TAMARACK CROSSING", "210", "2450")
    assert (first["values"]["base-rent"], first["values"]["prepaid-rent"]) == ("4287.50", None)
    assert first["sources"]["base-rent"]["source"] == "broker.xlsx, sheet Rent Roll, cell G6"


def test_text_is_a_table_that_says_the_totals_tie():
    output = extract(BROKER).stdout
    assert "$4,287.50" in output.splitlines()[1]
    assert '"Annual Base Rent", 2,445,485.04, ties to the rows read' in output


def test_what_is_unclear_is_left_empty_until_an_option_settles_it(unclear):
    reply = json.loads(extract("--format", "json", unclear).stdout)
    assert not any(reply["suites"][0]["values"].values())
    assert len(reply["warnings"]) == 2
    settled = extract("--format", "json", "--rent-period", "annual", "--day-order", "day-first", unclear)
    values = json.loads(settled.stdout)["suites"][0]["values"]
    assert (values["base-rent"], values["lease-expiration"]) == ("2400.00", "2039-03-04")


def test_a_refused_file_exits_1_and_the_rest_are_printed(tmp_path):
    (empty := tmp_path / "empty.csv").touch()
    result = extract("--format", "json", empty, BROKER)
    reply = json.loads(result.stdout)
    assert (result.exit_code, len(reply["suites"]), reply["refused"][0]["source"]) == (1, 36, "empty.csv")


def test_items_are_added_by_key_or_from_a_catalogue_file(tmp_path):
    (file := tmp_path / "deal.toml").write_text('ready_items = ["commencement-date"]')
    values = json.loads(extract("--format", "json", "--catalogue", file, "--item", "area", BROKER).stdout)["suites"][0][
        "values"
    ]
    assert (values["commencement-date"], values["area"]) == ("2021-03-01", "2450")


def test_an_unsound_catalogue_file_is_bad_usage(tmp_path):
    (file := tmp_path / "deal.toml").write_text('ready_items = ["roof"]')
    result = extract("--catalogue", file, BROKER)
    assert (result.exit_code, "not a ready item" in result.stderr) == (2, True)


def test_a_source_over_a_year_old_is_marked():
    assert "over 12 months old" in extract("--as-of", "2025-01-31", BROKER).stderr


def test_a_warning_says_how_to_answer_and_a_mistyped_answer_is_bad_usage(tmp_path):
    (path := tmp_path / "roll.csv").write_bytes(csv_of("Suite|Tenant|Charge Code|Amount\n101|Pinch|OPX|900"))
    assert "Answer with --answer charge.opx=base or other." in extract(path).stderr
    assert "Answer with --rent-period monthly," in extract("--answer", "charge.OPX=base", path).stderr
    assert "$900.00" in extract("--answer", "charge.opx=base", "--rent-period", "monthly", path).stdout
    for mistyped in ("charge.opz=base", "charge.opx=yes", "base"):
        assert extract("--answer", mistyped, path).exit_code == 2
