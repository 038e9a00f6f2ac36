import json
from dataclasses import asdict

import click

from estoppel_site.cli.checkout import require_checkout
from estoppel_site.cli.terminal import aligned, say


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiply the amount of work.")
@click.option("--list", "only_list", is_flag=True, help="Print the benchmarks' names.")
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
def benchmark(names: tuple[str, ...], scale: float, only_list: bool, output: str) -> None:
    """Run the named benchmarks, or all but `team`, from a checkout. It exits 1 if a bound does not hold."""
    require_checkout("`estoppel benchmark`")
    from evals.benchmarks.runner import BENCHMARKS, BenchmarkFailed, machine, measure

    if unknown := [name for name in names if name not in BENCHMARKS]:
        raise click.UsageError(f"There is no benchmark {unknown[0]!r}. Choose from {', '.join(BENCHMARKS)}.")
    if only_list:
        click.echo("\n".join(BENCHMARKS))
        return
    results, failed = [], []
    for name in names or [name for name in BENCHMARKS if name != "team"]:  # it needs PostgreSQL and Redis
        click.echo(f"Running {name}", err=True)
        try:
            results += [(name, measurement) for measurement in measure(name, scale)]
        except BenchmarkFailed:
            failed.append(name)
    if output == "json":
        rows = [{"benchmark": name, **asdict(figure), "holds": figure.holds} for name, figure in results]
        click.echo(json.dumps({"machine": machine(), "scale": scale, "measurements": rows, "failed": failed}, indent=2))
    else:
        table = [("benchmark", "measurement", "value", "bound", "holds"), *((n, *each.cells) for n, each in results)]
        say([machine() + ("" if scale == 1 else f"; scale {scale:g}"), *aligned(table, figures=(2, 3, 4))])
    if failed:
        raise click.ClickException(f"These did not finish: {', '.join(failed)}")
    raise SystemExit(0 if all(figure.holds for _, figure in results) else 1)
