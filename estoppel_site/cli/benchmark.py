import json
from dataclasses import asdict

import click
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from evals.benchmarks.measurement import Measurement
from evals.benchmarks.runner import BenchmarkFailed, benchmark_names, machine, measure


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(benchmark_names()), metavar="[NAME]...")
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    show_default=True,
    help="Multiply the amount of work, in the benchmarks that allow it.",
)
@click.option("--list", "only_list", is_flag=True, help="Print the benchmarks' names.")
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
def benchmark(names: tuple[str, ...], scale: float, only_list: bool, output: str) -> None:
    """Run the named benchmarks, or all, each in a process of its own. It exits 1 if a bound does not hold."""
    if only_list:
        click.echo("\n".join(benchmark_names()))
        return
    results: list[tuple[str, Measurement]] = []
    failed = []
    for name in names or benchmark_names():
        click.echo(f"Running {name}", err=True)
        try:
            results += [(name, measurement) for measurement in measure(name, scale)]
        except BenchmarkFailed:
            failed.append(name)
    if output == "json":
        rows = [{"benchmark": name, **asdict(figure), "holds": figure.holds} for name, figure in results]
        click.echo(json.dumps({"machine": machine(), "scale": scale, "measurements": rows, "failed": failed}, indent=2))
    else:
        _print_table(results, scale)
    if failed:
        raise click.ClickException(f"These did not finish: {', '.join(failed)}")
    raise SystemExit(0 if all(figure.holds for _, figure in results) else 1)


def _print_table(results: list[tuple[str, Measurement]], scale: float) -> None:
    table = Table("benchmark", "measurement", "value", "bound", "holds", box=box.MARKDOWN)
    table.columns[2].justify = "right"
    for name, figure in results:
        bounds = [f"at most {figure.at_most:,g}"] if figure.at_most is not None else []
        bounds += [f"at least {figure.at_least:,g}"] if figure.at_least is not None else []
        value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
        holds = "" if not bounds else "yes" if figure.holds else "NO"
        table.add_row(name, escape(figure.name), escape(f"{value} {figure.unit}"), ", ".join(bounds), holds)
    console = Console()
    console.print(machine() + ("" if scale == 1 else f"; scale {scale:g}"), highlight=False)
    Console(width=console.width if console.is_terminal else 200).print(table)
