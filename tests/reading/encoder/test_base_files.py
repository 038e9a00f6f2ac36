import os
import shutil
import time
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from estoppel_site.upkeep import doctor
from reading.encoder import hub as hub_module
from reading.encoder import shipped, verified, weights
from reading.encoder.base_files import FOLDER_SETTING, base_files
from reading.encoder.verified import ModelDamaged, ModelUnavailable, watching_the_model
from tests.hub import FILES, ZEROED, mock_hub

WEIGHTS = "model.safetensors"


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with mock_hub(monkeypatch, tmp_path / "cache") as server:
        yield server


@pytest.fixture
def folder(hub, tmp_path, monkeypatch):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    return tmp_path


@pytest.fixture
def wait(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(hub_module, "time", clock)
    return lambda seconds: setattr(clock, "now", clock.now + seconds)


def zero_a_tensor(path):
    """In place, with the same size and date, as a careless copy would leave it."""
    before = path.stat()
    time.sleep(0.02)  # the file system's clock moves in ticks
    with path.open("r+b") as file:
        file.write(ZEROED)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def as_a_new_process():
    verified._digest.cache_clear()
    hub_module._failures.clear()


def tensor():
    with weights._opened() as file:
        return file.get_tensor("tensor").tolist()


@pytest.mark.parametrize("kept_in", ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "the token file"])
def test_the_download_carries_nothing_of_the_users(hub, monkeypatch, tmp_path, kept_in):
    if kept_in == "the token file":
        (tmp_path / "token").write_text("hf_private")
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "token"))
    else:
        monkeypatch.setenv(kept_in, "hf_private")
    (tmp_path / "netrc").write_text("default login private password private")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setattr(constants, "HF_HUB_USER_AGENT_ORIGIN", "private-firm")
    assert base_files().weights.path.read_bytes() == FILES[WEIGHTS]
    assert {path.rpartition("/")[2] for _, path, _ in hub.requests} == set(FILES)  # no xet, and no telemetry
    for _, _, headers in hub.requests:
        assert ("authorization" in headers, "private" in str(headers)) == (False, False)
        assert headers["user-agent"] == "estoppel-desk"


def test_a_sound_cache_asks_the_hub_nothing_and_is_hashed_once_a_process(hub, monkeypatch):
    base_files()
    hub.requests.clear()
    as_a_new_process()
    real, hashed = verified.sha256_of, []
    monkeypatch.setattr(verified, "sha256_of", lambda path: hashed.append(path.name) or real(path))
    assert [tensor(), tensor()] == [[1] * 4] * 2
    assert (hub.requests, hashed.count(WEIGHTS)) == ([], 1)


@pytest.mark.parametrize("is_restarted", [True, False])
@pytest.mark.parametrize("harm", [zero_a_tensor, lambda path: path.resolve().unlink()], ids=["damaged", "removed"])
def test_a_bad_cached_file_is_fetched_again(hub, harm, is_restarted):
    harm(base_files().weights.path)
    if is_restarted:
        as_a_new_process()
    assert tensor() == [1] * 4


def test_a_download_that_failed_its_hash_is_refused_by_the_next_process_too(hub):
    hub.files[WEIGHTS] = ZEROED
    for download in (True, True, False):
        as_a_new_process()
        with pytest.raises(ModelDamaged, match="does not match its hash"):
            base_files(download=download)
    hub.files[WEIGHTS] = FILES[WEIGHTS]
    assert tensor() == [1] * 4


def test_a_failed_download_is_tried_again_after_a_pause_that_grows(hub, wait):
    def asks_the_hub():
        hub.requests.clear()
        with pytest.raises(ModelUnavailable, match="could not be downloaded"):
            base_files()
        return bool(hub.requests)

    hub.files.clear()
    assert [wait(seconds) or asks_the_hub() for seconds in (0, 59, 2, 61, 60)] == [True, False, True, False, True]
    hub.files.update(FILES)
    wait(241)
    assert tensor() == [1] * 4


def test_what_was_read_while_the_file_changed_is_not_used(folder):
    with watching_the_model() as causes, pytest.raises(ModelUnavailable, match="changed while"), weights._opened():
        zero_a_tensor(folder / WEIGHTS)
    assert len(causes) == 1


def test_a_named_folder_is_used_and_nothing_is_fetched(hub, folder):
    assert (base_files().weights.path.parent, hub.requests) == (folder, [])


def test_a_folder_without_the_files_is_refused_with_the_remedy_until_they_are_there(folder, capsys):
    (folder / "tokenizer.json").rename(folder / "aside")
    with pytest.raises(ModelUnavailable, match=r"tokenizer\.json cannot be read.*ESTOPPEL_MODEL_DIR"):
        base_files()
    assert "only the boxes are read" in capsys.readouterr().err
    (folder / "aside").rename(folder / "tokenizer.json")
    assert tensor() == [1] * 4


def test_a_file_of_the_folder_that_changes_under_a_running_process_is_refused_and_left_alone(hub, folder):
    assert tensor() == [1] * 4
    zero_a_tensor(folder / WEIGHTS)
    with pytest.raises(ModelDamaged):
        tensor()
    assert ((folder / WEIGHTS).read_bytes(), hub.requests) == (ZEROED, [])


def test_the_list_of_hashes_is_that_of_every_shipped_file(tmp_path):
    copy = shutil.copytree(shipped.SUMS.parent, tmp_path / "trained")
    shipped.write_sums(copy)
    assert (copy / shipped.SUMS.name).read_text() == shipped.SUMS.read_text(), "python -m reading.encoder.shipped"


def test_a_damaged_shipped_file_is_refused(folder, monkeypatch):
    copy = shutil.copytree(shipped.SUMS.parent, folder / "trained")
    monkeypatch.setattr(shipped, "SUMS", copy / shipped.SUMS.name)
    zero_a_tensor(copy / "remarks.safetensors")
    with pytest.raises(ModelDamaged, match=r"remarks\.safetensors does not match its hash\. Install"):
        base_files()


def test_doctor_warns_of_an_absent_model_and_faults_a_damaged_one_and_fetches_neither(hub):
    assert next(doctor._models())[0] is doctor.Health.WARNING
    assert hub.requests == []
    zero_a_tensor(base_files().weights.path)
    hub.requests.clear()
    health, message = next(doctor._models())
    assert (health, "model.safetensors does not match" in message, hub.requests) == (doctor.Health.FAULT, True, [])
