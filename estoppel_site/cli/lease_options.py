"""The switch of the hosted model for leases, apart from the one for certificates."""

import click

lease_reader_option = click.option(
    "--lease-reader",
    type=click.Choice(["local", "openai"]),
    default="local",
    show_default=True,
    help="Who reads lease papers. openai also sends their text to the endpoint that you have set.",
)
