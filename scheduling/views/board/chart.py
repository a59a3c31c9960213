"""The chart of replicas, nodes and Pending pods: a small step line for each, under its own name."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scheduling.engine.cluster import Cluster
from scheduling.engine.trends import Sample, trends
from scheduling.explain.phrases import long_duration
from scheduling.views.board.fragments import render_tight

WIDTH, HEIGHT = 1000, 100  # of the viewBox


class Plot(NamedTuple):
    name: str
    title: str
    now: int
    most: int
    line: str  # an SVG path
    description: str


def render_chart(cluster: Cluster, editable: bool) -> SafeString:
    found = trends(cluster)
    if not found:
        return SafeString()
    start = min(samples[0][0] for samples in found.values())
    titles = {"replicas": _("Replicas"), "nodes": _("Nodes"), "pending": "Pending"}
    plots = [_plot(name, titles[name], samples, start, cluster.now) for name, samples in found.items()]
    context = {"plots": plots, "span": long_duration(cluster.now - start), "editable": editable}
    return render_tight("board/chart.html", context)


def _plot(name: str, title: str, samples: list[Sample], start: int, now: int) -> Plot:
    counts = [count for _at, count in samples]
    least, most = min(counts), max(counts)

    def y(count: int) -> int:
        return HEIGHT - HEIGHT * count // max(most, 1)

    steps = "".join(f"H{WIDTH * (at - start) // max(now - start, 1)}V{y(count)}" for at, count in samples[1:])
    values = {"title": title, "first": counts[0], "last": counts[-1], "least": least, "most": most}
    if least == most:
        description = _("%(title)s: %(last)s throughout.") % values
    else:
        peak = samples[counts.index(most)][0]
        description = _(
            "%(title)s: %(first)s at first and %(last)s now. The lowest was %(least)s, and the highest %(most)s, "
            "first reached %(time)s ago."
        ) % {**values, "time": long_duration(now - peak)}
    return Plot(name, title, counts[-1], most, f"M0 {y(counts[0])}{steps}H{WIDTH}", description)
