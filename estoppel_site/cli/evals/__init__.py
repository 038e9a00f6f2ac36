"""`estoppel eval`: measure a reader before trusting it."""

from typing import Any

import click

from estoppel_site.cli.evals import acquisitions, changes, comparing, leases, papers, scoring, upkeep
from estoppel_site.cli.terminal import printable
from evals.refusal import Unusable


class _Unusable(click.ClickException):
    exit_code = 2  # 1 is for a measurement that fell short


class _Evals(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no subcommand, any options are those of `corpus`."""
        is_bare = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        return super().parse_args(ctx, ["corpus", *args] if is_bare else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Unusable as error:
            raise _Unusable("\n".join(map(printable, str(error).split("\n")))) from error


@click.group(
    "eval",
    cls=_Evals,
    commands=[
        *(scoring.corpus, scoring.remarks, scoring.folder, scoring.building, scoring.probe, papers.papers),
        *(comparing.show, comparing.versus, comparing.disagree, comparing.history),
        *(upkeep.build, upkeep.labels, upkeep.gates, upkeep.record),
        *(changes.blast, changes.freeze, acquisitions.key, leases.leases),
    ],
)
def evaluate() -> None:
    """Measure a reader before trusting it. With no subcommand, score the default reader on the generated corpus.

    It exits 1 when a gate, the label gate, an alarm band or the blast radius is not met, and 2 on bad input.
    """
