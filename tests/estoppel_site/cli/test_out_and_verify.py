import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

from estoppel_site.cli import main
from tests.deal import all_text, csv_rows, members_of
from tests.factories import DATA

PACKET = DATA / "packet.txt"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def compare(*arguments):
    return run("compare", "--reader", "columns", PACKET, *arguments)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "pack.zip"
    assert compare("--out", path).exit_code == 0
    return path


def test_out_writes_each_format_and_leaves_the_json_alone_on_stdout(tmp_path):
    outs = [tmp_path / name for name in ("a.csv", "a.XLSX", "a.pdf", "a.zip")]
    result = compare("--format", "json", *(part for out in outs for part in ("--out", out)))
    assert json.loads(result.stdout)["certificates"][0]["balances_at_issue"] == "-540.00"
    assert all("Marrowgate Physiotherapy" in all_text(out.read_bytes()) for out in outs)
    assert sorted(tmp_path.iterdir()) == sorted(outs)


def test_a_refused_document_is_named_in_the_file_and_the_rest_are_written(tmp_path):
    (tmp_path / "empty.pdf").touch()
    assert compare(tmp_path / "empty.pdf", "--out", tmp_path / "a.csv").exit_code == 1
    assert "empty.pdf: The file is empty" in csv_rows((tmp_path / "a.csv").read_bytes())[0]["Run quality"]


def test_a_pack_holds_each_member_of_a_zip_as_its_own_original(tmp_path):
    packets = {"a/one.txt": PACKET.read_bytes(), "two.txt": PACKET.read_bytes().replace(b"Suite 240", b"Suite 250")}
    with zipfile.ZipFile(tmp_path / "returns.zip", "w") as archive:
        for name, content in packets.items():
            archive.writestr(name, content)
    assert run("compare", "--reader", "columns", tmp_path / "returns.zip", "--out", tmp_path / "p.zip").exit_code == 0
    files = members_of((tmp_path / "p.zip").read_bytes())
    assert [content for name, content in files.items() if name.startswith("originals/")] == list(packets.values())


@pytest.mark.parametrize(("name", "cause"), [("a.doc", "must end in one of"), ("nowhere/a.csv", "is not a folder")])
def test_a_bad_out_is_bad_usage(tmp_path, name, cause):
    result = compare("--out", tmp_path / name)
    assert (result.exit_code, cause in result.stderr, result.stdout) == (2, True, "")


def test_out_never_overwrites_a_file_that_is_being_read(tmp_path):
    roll = tmp_path / "roll.csv"
    roll.write_text("Suite,Tenant,Monthly Rent\n1,Oak,5\n")
    assert compare("--file", roll, "--out", roll).exit_code == 2
    assert roll.read_text().startswith("Suite,Tenant,Monthly Rent")


def test_verify_prints_the_fingerprint_and_says_that_the_issuer_is_unconfirmed(pack):
    result = run("verify", pack)
    assert result.exit_code == 0
    assert all(words in result.stdout for words in ("issuer is unconfirmed", "It does not prove"))
    assert run("key").stderr.split()[-1] in result.stdout


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_verify_takes_the_key_as_a_file_or_a_fingerprint(pack, tmp_path, encoding):
    ours = run("key")
    (tmp_path / "key.pem").write_text(ours.stdout, encoding=encoding, newline="\r\n")
    for key in (tmp_path / "key.pem", ours.stderr.split()[-1].upper()):
        answer = json.loads(run("verify", pack, "--key", key, "--format", "json").stdout)
        assert (answer["intact"], answer["issuer_confirmed"]) == (True, True)


def test_verify_fails_under_another_key_and_refuses_half_a_fingerprint(pack):
    result = run("verify", pack, "--key", "0" * 64)
    assert (result.exit_code, result.stdout.startswith("FAILED")) == (1, True)
    assert [run("verify", pack, "--key", key).exit_code for key in ("abcd", "")] == [2, 2]


def test_an_unzipped_pack_gets_advice_that_works(pack, tmp_path):
    shutil.unpack_archive(pack, tmp_path / "pack")
    result = run("verify", tmp_path / "pack")
    assert (result.exit_code, "Zip it again" in result.stderr) == (2, True)
    assert run("verify", shutil.make_archive(tmp_path / "again", "zip", tmp_path, "pack")).exit_code == 0


def test_verify_needs_no_django_and_makes_no_data_directory(pack, tmp_path):
    script = "import sys; sys.modules['django'] = None; from estoppel_site.cli import main; main()"
    environment = os.environ | {"ESTOPPEL_DATA_DIR": str(tmp_path / "data")}
    command = [sys.executable, "-c", script, "verify", str(pack)]
    done = subprocess.run(command, env=environment, cwd=DATA.parent.parent, capture_output=True, text=True, check=False)
    assert done.stdout.startswith("INTACT"), done.stderr
    assert not (tmp_path / "data").exists()
