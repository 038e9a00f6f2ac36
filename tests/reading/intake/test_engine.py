from pathlib import Path

import numpy as np
import pytest
import rapidocr
from PIL import Image, ImageDraw
from rapidocr.utils.download_file import DownloadFile

from reading.intake.scan.engine import DETECTOR, SPELLER, Engine


@pytest.fixture
def models(tmp_path, monkeypatch):
    """RapidOCR's folder of models, as links that a test may change."""
    folder = tmp_path / "models"
    folder.mkdir()
    for name in (DETECTOR, SPELLER):
        (folder / name).symlink_to(Path(rapidocr.__file__).parent / "models" / name)
    monkeypatch.setattr(rapidocr, "__file__", str(tmp_path / "__init__.py"))
    monkeypatch.setattr(DownloadFile, "run", lambda _: pytest.fail("RapidOCR was left to fetch a model"))
    return folder


def test_other_models_in_rapidocrs_folder_change_nothing(models):
    for name in ("zh_rec_mobile.onnx", "zh_det_mobile.onnx"):
        (models / name).write_bytes(b"another program's model")
    picture = Image.new("L", (320, 64), "white")
    ImageDraw.Draw(picture).text((20, 12), "Base rent 4287", font_size=36)
    engine = Engine()
    assert len(engine.find_lines(np.asarray(picture))) >= 1
    assert "".join(letter.text for letter in engine.spell(np.asarray(picture))).strip() == "Base rent 4287"


@pytest.mark.parametrize("name", [DETECTOR, SPELLER])
def test_a_missing_model_is_named_and_no_other_is_taken(models, name):
    (models / name).rename(models / f"other-{name}")
    with pytest.raises(FileNotFoundError, match=name):
        Engine()
