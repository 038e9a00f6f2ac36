import errno
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module

import click
from django.conf import settings
from django.template.loader import get_template

from estoppel_site.cli.startup import exit_on_terminate, open_installation
from foundation.installation import ASSETS

USUAL_PORTS = range(8000, 8020)
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, envvar="ESTOPPEL_HOST", help="Address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    envvar="ESTOPPEL_PORT",
    help="Port to listen on.  [default: 8000, or the next free one]",
)
@click.option("--threads", type=click.IntRange(1), default=8, show_default=True, help="Requests served at once.")
@click.option("--worker/--no-worker", default=None, help="Read uploads here too.  [default: unless REDIS_URL is set]")
def serve(host: str, port: int | None, threads: int, worker: bool | None) -> None:
    """Prepare the database and run the web application."""
    open_installation()
    from estoppel_site.web_server import create_server
    from estoppel_site.wsgi import application

    listener = _listen(host, port)
    _warm_up()
    server = create_server(application, listener, threads)
    settings.ALLOWED_HOSTS.append(_as_typed(host))
    exit_on_terminate()
    with _workers() if worker or (worker is None and not settings.REDIS_URL) else nullcontext():
        _announce(host, listener.getsockname()[1])
        server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise click.ClickException(f"Cannot listen on {host}:{candidate}: {error.strerror}") from error
    raise click.ClickException(f"Port {candidate} is in use. Choose another with --port.")


def _warm_up() -> None:
    """Otherwise the first people to arrive wait while each of their threads loads the same templates and libraries."""
    import_module(settings.ROOT_URLCONF)
    templates = ASSETS / "templates"
    for path in templates.rglob("*.html"):
        get_template(path.relative_to(templates).as_posix())


@contextmanager
def _workers() -> Iterator[None]:
    from foundation.jobs.supervisor import Supervisor

    supervisor = Supervisor()
    thread = threading.Thread(target=supervisor.run)
    thread.start()
    try:
        yield
    finally:
        supervisor.stopping.set()
        thread.join()


def _as_typed(host: str) -> str:
    """The listening address as it goes in a browser on this machine."""
    return _EVERY_ADDRESS.get(host, f"[{host}]" if ":" in host else host)


def _announce(host: str, port: int) -> None:
    from foundation.accounts.first_manager import setup_path

    address = settings.SITE_URL or f"http://{_as_typed(host)}:{port}"
    click.echo(f"Data is kept in {settings.DATA_DIR}", err=True)
    if host in _EVERY_ADDRESS and not settings.SITE_URL:
        click.echo("Other machines are served only at the address named by ESTOPPEL_URL.", err=True)
    click.echo(f"Estoppel Desk is at {address}/")
    if path := setup_path():
        click.echo(f"Create the first account at {address}{path}")
