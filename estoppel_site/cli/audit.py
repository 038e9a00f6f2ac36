import subprocess
import sys
from importlib.util import find_spec

import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def audit(options: tuple[str, ...]) -> None:
    """Look the installed packages up in a public database of vulnerabilities. OPTIONS go to pip-audit.

    It sends the packages' names and versions, and nothing else. It exits 1 if any has a known vulnerability.
    """
    if not find_spec("pip_audit"):
        raise click.ClickException(f"This needs pip-audit: {sys.executable} -m pip install pip-audit")
    command = [sys.executable, "-m", "pip_audit", "--progress-spinner", "off", "--skip-editable", *options]
    raise SystemExit(subprocess.run(command, check=False).returncode)
