import pytest

from certificates.encoder.base_files import FOLDER_SETTING, ModelUnavailable, base_files


def test_a_named_folder_is_used_and_nothing_is_fetched(tmp_path, monkeypatch):
    cached = base_files()
    for path in (cached.tokenizer, cached.weights):
        (tmp_path / path.name).symlink_to(path)
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    assert base_files().weights.parent == tmp_path


def test_a_folder_without_the_files_is_refused_with_the_remedy(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    with pytest.raises(ModelUnavailable, match=r"tokenizer\.json cannot be read.*ESTOPPEL_MODEL_DIR"):
        base_files()
    assert "only the boxes are read" in capsys.readouterr().err


def test_another_models_files_are_refused(tmp_path, monkeypatch):
    (tmp_path / "tokenizer.json").write_text("{}")
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    with pytest.raises(ModelUnavailable, match="is not the file of revision"):
        base_files()
