import click

from estoppel_site.cli.startup import start_django

_COLOURS = {"ok": "green", "warning": "yellow", "FAULT": "red"}


@click.command()
def doctor() -> None:
    """Check the settings, workers and models, and every original's hash and pin. It exits 1 if there is a fault."""
    start_django()
    from estoppel_site.upkeep.doctor import Health, examine

    faults = 0
    for symptom in examine():
        health = click.style(f"{symptom.health:8}", fg=_COLOURS[symptom.health])
        click.echo(f"{health} {symptom.part:15} {symptom.message}")
        faults += symptom.health is Health.FAULT
    raise SystemExit(1 if faults else 0)
