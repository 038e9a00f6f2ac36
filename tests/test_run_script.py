"""./run, in a small checkout whose command only says how it was called."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from foundation.installation import ASSETS

ECHO = "import json, os, sys; print(json.dumps([os.getcwd(), sys.prefix, *sys.argv[1:]]))"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    root = tmp_path_factory.mktemp("a checkout")
    for folder in ("deploy", "estoppel_site"):
        (root / folder).mkdir()
    for name in ("run", "deploy/make_environment.py"):
        shutil.copy(ASSETS / name, root / name)
    (root / "estoppel_site" / "__main__.py").write_text(ECHO)
    (root / "requirements.txt").write_text("# nothing to install\n")
    return root


def run(checkout, *arguments, cwd=None):
    environment = {"PATH": "/usr/bin:/bin", "PYTHON": sys.executable, "PIP_NO_INDEX": "1"}
    return subprocess.run([checkout / "run", *arguments], cwd=cwd, env=environment, capture_output=True, text=True)


def test_two_first_runs_at_once_install_once_and_print_only_the_commands_output(checkout, tmp_path):
    shutil.rmtree(checkout / ".venv", ignore_errors=True)
    (tmp_path / "json.py").write_text("raise SystemExit('a file beside the returns was imported')")
    with ThreadPoolExecutor() as together:
        runs = list(together.map(lambda _: run(checkout, "compare", "a b.pdf", cwd=tmp_path), range(2)))
    for each in runs:
        assert json.loads(each.stdout) == [str(tmp_path), str(checkout / ".venv"), "compare", "a b.pdf"]
    assert sum(each.stderr.count("Installing") for each in runs) == 1


def test_it_installs_again_only_when_the_pins_change_and_never_runs_half_installed(checkout):
    run(checkout)
    quiet = run(checkout)
    assert (quiet.stderr, json.loads(quiet.stdout)[-1]) == ("", "serve")
    (checkout / "requirements.txt").write_text("not a requirement!\n")
    failed = run(checkout)
    assert (failed.returncode, failed.stdout, "pip could not install" in failed.stderr) == (1, "", True)
    (checkout / "requirements.txt").write_text("# other pins\n")
    assert "Installing" in run(checkout).stderr
