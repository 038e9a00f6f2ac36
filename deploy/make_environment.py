"""Make or refresh the checkout's .venv from one pinned requirements file. ./run calls this with the system's Python."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def has_pip() -> bool:
    return PYTHON.exists() and subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0


def install(requirements: Path) -> None:
    installed = VENV / requirements.name
    if not has_pip():
        print(f"Making the environment in {VENV}", flush=True)
        if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
            sys.exit("Python could not make an environment. On Debian or Ubuntu, install the python3-venv package.")
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return  # another run installed it while this one waited
    print(f"Installing {requirements.name}. The first time takes a few minutes.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
    if subprocess.run(pip).returncode:
        sys.exit(f"pip could not install {requirements.name}; its reason is above. Run the command again to go on.")
    shutil.copyfile(requirements, installed)


if __name__ == "__main__":
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        install(ROOT / sys.argv[1])
