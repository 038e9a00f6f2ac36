import json

from click.testing import CliRunner

from estoppel_site.cli.evals import evaluate
from tests.reading.statements.test_papers import AMENDMENT
from tests.reading.statements.test_returns import form


def test_each_wrong_kind_is_named(tmp_path):
    papers = [
        ("right", form(), "tenant-return", "pdf"),
        ("counted", form(), "bring-down", "txt"),
        ("misfiled", AMENDMENT, "tenant-return", "docx"),
        ("mail", "Subject: Estoppel\nSee attached.", "cover-letter", "eml"),
    ]
    lines = (json.dumps(dict(zip(("id", "text", "kind", "format"), each, strict=True))) for each in papers)
    (tmp_path / "set.jsonl").write_text("\n".join(lines))
    printed = CliRunner().invoke(evaluate, ["papers", str(tmp_path / "set.jsonl")]).output.splitlines()
    assert printed[:3] == [
        "Other papers counted as returns: 1 of 2. counted",
        "True returns that wait for a person: 0 of 2.",
        "True returns misfiled: 1 of 2. misfiled",
    ]
    assert "cover-letter 0 0 0 1 0 0 0 0" in [" ".join(line.split()) for line in printed]
