"""A scratch installation and its processes."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from evals.benchmarks.harness.fresh import peak_megabytes
from evals.benchmarks.runner import scratch_environment

T = TypeVar("T")
ESTOPPEL = (sys.executable, "-m", "estoppel_site")


def wait_for(what: str, look: Callable[[], T | None], seconds: float = 180, pause: float = 0.1) -> T:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds:g} seconds for {what}")
        time.sleep(pause)
    return found


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@dataclass
class Process:
    """An `estoppel` command, in a process group of its own with everything that it starts."""

    popen: subprocess.Popen[bytes]
    log: Path

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8")

    def await_output(self, pattern: str) -> str:
        def look() -> re.Match[str] | None:
            if not self.is_alive():
                raise ChildProcessError(self.output())
            return re.search(pattern, self.output())

        return wait_for(pattern, look)[0]

    def pids(self) -> list[int]:
        members = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(ProcessLookupError, PermissionError):
                members += [int(entry.name)] if os.getpgid(int(entry.name)) == self.popen.pid else []
        return members

    def peak_megabytes(self) -> float:
        """Of the largest process in the group."""
        return max(map(peak_megabytes, self.pids()))

    def is_alive(self) -> bool:
        return self.popen.poll() is None

    def signal(self, number: int) -> None:
        if self.is_alive():
            os.killpg(self.popen.pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.popen.wait()


class Desk:
    def __init__(self, folder: Path, **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data = folder, folder / "data"
        self.environment = scratch_environment(self.data) | settings
        self.processes: list[Process] = []
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for process in self.processes:
            process.kill()

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [*ESTOPPEL, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=600, check=False)

    def start(self, *arguments: str, **settings: str) -> Process:
        log = self.folder / f"{len(self.processes)}-{arguments[0]}.log"
        with log.open("wb") as stream:
            popen = subprocess.Popen(
                [*ESTOPPEL, *arguments],
                env=self.environment | settings,
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                start_new_session=True,
            )
        self.processes.append(Process(popen, log))
        return self.processes[-1]

    def serve(self, *options: str, **settings: str) -> Process:
        server = self.start("serve", "--port", str(self.port), *options, **settings)
        server.await_output("Estoppel Desk is at")
        return server

    def work(self, *options: str, **settings: str) -> Process:
        worker = self.start("worker", *options, **settings)
        worker.await_output("Taking jobs")
        return worker

    def sql(self, query: str) -> list[tuple[Any, ...]]:
        """Looks at the database from outside, so that watching adds no load to the server."""
        if url := self.environment.get("DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as postgres:
                return postgres.execute(query.encode()).fetchall()
        with closing(sqlite3.connect(self.data / "estoppel.sqlite3", timeout=60, isolation_level=None)) as sqlite:
            return sqlite.execute(query).fetchall()

    def await_idle(self, seconds: float = 180) -> None:
        unfinished = "SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running') LIMIT 1"
        wait_for("the jobs to finish", lambda: not self.sql(unfinished), seconds)
