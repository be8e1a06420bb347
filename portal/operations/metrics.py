"""Prometheus metrics. They are read from the database, so they cover every worker."""

from collections.abc import Iterable

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select

from core.db.grading import Run
from core.db.lanes import lane_loads, live_workers, slots_of
from core.db.work import Lane
from core.results.report import Verdict
from core.services import Services
from portal.operations.counters import rising

_SECONDS = "seconds"
_BY_LANE = {
    "waiting": ("mapgrade_waiting", "Rows that wait for a slot"),
    "running": ("mapgrade_running", "Rows that a slot is working on"),
    "longest_wait": ("mapgrade_longest_wait_seconds", "The age of the oldest row that waits"),
    "is_paused": ("mapgrade_paused", "1 while an admin has paused the lane"),
}


def metrics_text(services: Services) -> bytes:
    """Reads every metric, and writes them in Prometheus's text format."""
    registry = CollectorRegistry()
    registry.register(_PortalCollector(services))
    return generate_latest(registry)


class _PortalCollector(Collector):
    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterable[Metric]:
        with self._services.session() as db:
            by_lane = lane_loads(db)
            slots = slots_of(live_workers(db, self._services.settings))
        for field, (name, meaning) in _BY_LANE.items():
            family = GaugeMetricFamily(name, meaning, labels=["lane"])
            for lane, load in by_lane.items():
                family.add_metric([lane], getattr(load, field))
            yield family
        family = GaugeMetricFamily("mapgrade_slots", "Slots of live workers", labels=["lane"])
        for lane in Lane:
            family.add_metric([lane], slots[lane])
        yield family
        runs = CounterMetricFamily("mapgrade_runs", "Finished runs", labels=["verdict"])
        counts = rising(self._services.settings.sockets, self._totals)
        for verdict in Verdict:
            runs.add_metric([verdict], counts[verdict])
        yield runs
        seconds = counts[_SECONDS]
        yield CounterMetricFamily("mapgrade_grading_seconds", "Time that slots spent", seconds)
        is_up = self._services.queue.length(Lane.SAMPLE) is not None
        yield GaugeMetricFamily("mapgrade_redis_up", "1 while Redis answers", int(is_up))

    def _totals(self) -> dict[str, float]:
        """Counts the stored runs by verdict, and adds up their time."""
        totals = select(Run.verdict, func.count(), func.sum(Run.seconds + Run.large_seconds))
        with self._services.session() as db:
            graded = db.execute(totals.group_by(Run.verdict)).all()
        counts = {verdict: count for verdict, count, _ in graded}
        found: dict[str, float] = {verdict: counts.get(verdict, 0) for verdict in Verdict}
        return found | {_SECONDS: sum(spent for _, _, spent in graded)}
