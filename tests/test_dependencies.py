import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent


def canonical(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_the_product_imports_is_declared():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    own = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    extras = settings["project"]["optional-dependencies"]
    declared = set(map(canonical, [*settings["project"]["dependencies"], *extras["team"], *extras["train"]]))
    imported = {name for package in own for path in (ROOT / package).rglob("*.py") for name in imported_by(path)}
    libraries, providers = imported - sys.stdlib_module_names - set(own), packages_distributions()
    assert "cv2" in libraries
    assert {name for name in libraries if declared.isdisjoint(map(canonical, providers.get(name, [name])))} == set()
