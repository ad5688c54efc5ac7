"""Results as Markdown tables, which read as well in a terminal as in the docs."""

from collections.abc import Iterable, Sequence

from bench.results import Benchmark, Finding, Result, show


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def figures_table(benchmark: Benchmark, result: Result) -> str:
    """Each cell is the median of the runs, with the lowest and the highest."""

    def cell(variant: str, figure: str) -> str:
        values = result.values(variant, figure)
        low, middle, high = map(show, (min(values), result.median(variant, figure), max(values)))
        return middle if low == high else f"{middle} ({low}–{high})"

    rows = (
        [variant, *(cell(variant, figure) for figure in benchmark.columns)]
        for variant in result.samples
    )
    return table(["", *benchmark.columns.values()], rows)


def findings_table(findings: Iterable[Finding]) -> str:
    rows = (
        [finding.measure, finding.target, finding.measured, "met" if finding.met else "**missed**"]
        for finding in findings
    )
    return table(["Measure", "Target", "Measured", ""], rows)


def doubts(result: Result) -> list[str]:
    return [
        f"- {variant}, run {run}: {doubt}."
        for variant, samples in result.samples.items()
        for run, sample in enumerate(samples, 1)
        for doubt in sample.doubts
    ]
