import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from review.reports import fonts

ROOT = Path(__file__).parent.parent


def canonical(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())
OWN = SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
REQUIRED = set(map(canonical, SETTINGS["project"]["dependencies"]))
PRODUCT = [path for package in OWN if package != "evals" for path in (ROOT / package).rglob("*.py")]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def providers_of(paths):
    """For each library that these files import, the packages that provide it."""
    libraries = {name for path in paths for name in imported_by(path)} - sys.stdlib_module_names - set(OWN)
    providers = packages_distributions()
    return {name: set(map(canonical, providers.get(name, [name]))) for name in libraries}


def undeclared(paths, *extras):
    declared = REQUIRED.union(*(map(canonical, SETTINGS["project"]["optional-dependencies"][each]) for each in extras))
    return {name for name, packages in providers_of(paths).items() if declared.isdisjoint(packages)}


def test_every_library_that_the_product_imports_is_required_or_for_a_team():
    assert "cv2" in providers_of(PRODUCT)
    assert undeclared(PRODUCT, "team") == set()


def test_every_library_that_the_evals_import_is_declared():
    assert undeclared((ROOT / "evals").rglob("*.py"), "evals", "team", "train") == set()


def test_every_required_package_is_one_that_the_product_uses():
    settings = ast.parse((ROOT / "estoppel_site/settings.py").read_bytes())
    named = {str(node.value).partition(".")[0] for node in ast.walk(settings) if isinstance(node, ast.Constant)}
    providers = packages_distributions()
    by_name = {canonical(package) for name in named.union(fonts.PACKAGES) for package in providers.get(name, [])}
    assert REQUIRED - by_name.union(*providers_of(PRODUCT).values()) == set()


def eval_without_the_extra(*arguments):
    script = "import sys; sys.modules.update(reportlab=None, docx=None); from estoppel_site.cli import main; main()"
    command = [sys.executable, "-c", script, "eval", *map(str, arguments), "--reader", "columns"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_a_users_own_key_is_scored_without_the_evals_extra(tmp_path):
    (tmp_path / "packet.txt").write_bytes((ROOT / "tests/data/packet.txt").read_bytes())
    deposit = '{"file": "12820.00", "certified": "12280.00", "basis": "records"}'
    (tmp_path / "key.jsonl").write_text(f'{{"source": "packet.txt", "items": {{"security-deposit": {deposit}}}}}')
    assert re.search(r"Items right +1/1", eval_without_the_extra("folder", tmp_path).stdout)


def test_drawing_certificates_without_the_evals_extra_says_what_to_install():
    done = eval_without_the_extra("probe")
    assert done.returncode == 2
    assert "evals extra" in done.stderr
