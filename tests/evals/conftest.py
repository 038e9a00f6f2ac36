import pytest
from click.testing import CliRunner

from estoppel_site.cli import main


@pytest.fixture(autouse=True)
def runs_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("evals.store.data_directory", lambda: tmp_path / "data")
    return tmp_path / "data" / "evals"


@pytest.fixture
def estoppel_eval():
    def invoke(*arguments):
        return CliRunner().invoke(main, ["eval", *map(str, arguments)], catch_exceptions=False)

    return invoke
