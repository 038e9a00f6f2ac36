"""The `estoppel` command. A subcommand's module is imported only when it runs, so each starts as fast as it can."""

import errno
from importlib import import_module
from typing import Any

import click

# name: (where the click command is, its line in --help)
COMMANDS = {
    "serve": ("estoppel_site.cli.serve:serve", "Run the web application."),
    "worker": ("estoppel_site.cli.worker:worker", "Read and recheck uploaded certificates."),
    "demo": ("estoppel_site.cli.demo:demo", "Load the demo acquisition and read it to the end."),
    "compare": ("estoppel_site.cli.compare:compare", "Compare certificates with the file, with no database."),
    "extract": ("estoppel_site.cli.extract:extract", "Print what rent rolls, abstracts and leases carry."),
    "verify": ("estoppel_site.cli.verify:verify", "Check a sealed pack, offline."),
    "key": ("estoppel_site.cli.verify:key", "Print the public key that seals this installation's packs."),
    "eval": ("estoppel_site.cli.evals:evaluate", "Measure a reader against a key, floors and gates."),
    "backup": ("estoppel_site.cli.backup:backup", "Write the whole installation to one archive."),
    "restore": ("estoppel_site.cli.backup:restore", "Load an archive into an empty installation."),
    "doctor": ("estoppel_site.cli.doctor:doctor", "Check the settings, workers, models, originals and pins."),
    "password": ("estoppel_site.cli.password:password", "Set an account's password from the console."),
    "audit": ("estoppel_site.cli.audit:audit", "Look the installed packages up for known vulnerabilities."),
    "benchmark": ("estoppel_site.cli.benchmark:benchmark", "Measure speed and memory against their bounds."),
}

_FAULTS_OF_THE_DISK = (errno.EACCES, errno.EROFS, errno.ENOSPC, errno.EDQUOT)


class LazyGroup(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OSError as error:
            if error.errno not in _FAULTS_OF_THE_DISK:
                raise
            place = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror}{place}") from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name][0].partition(":")
        command: click.Command = getattr(import_module(module), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


def _print_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from foundation.installation import release

        click.echo(f"estoppel {release()}")
        ctx.exit()


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, expose_value=False, callback=_print_version, help="Show the version.")
def main() -> None:
    """Read returned tenant estoppel certificates against the buyer's rent roll and lease abstract."""
