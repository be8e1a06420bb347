"""Prometheus metrics. They are read from the database, so they cover every worker."""

from collections.abc import Iterable

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select

from core.db.grading import Run
from core.db.lanes import lane_loads, live_workers, slots_of
from core.db.work import Lane
from core.results.report import Verdict
from core.services import Services
from portal.operations.bearer import require_secret
from portal.web.context import AppServices
from portal.web.exceptions import NotFoundError
from portal.web.paths import PATHS

router = APIRouter()

_BY_LANE = {
    "waiting": ("mapgrade_waiting", "Rows that wait for a slot"),
    "running": ("mapgrade_running", "Rows that a slot is working on"),
    "longest_wait": ("mapgrade_longest_wait_seconds", "The age of the oldest row that waits"),
    "is_paused": ("mapgrade_paused", "1 while an admin has paused the lane"),
}


@router.get(PATHS["metrics"])
def metrics(request: Request, services: AppServices) -> Response:
    if services.settings.metrics_token is None:
        raise NotFoundError
    require_secret(request, services.settings.metrics_token)
    registry = CollectorRegistry()
    registry.register(_Portal(services))
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


class _Portal(Collector):
    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterable[Metric]:
        totals = (func.count(), func.sum(Run.seconds + Run.large_seconds))
        with self._services.session() as db:
            by_lane, slots = lane_loads(db), slots_of(live_workers(db, self._services.settings))
            graded = db.execute(select(Run.verdict, *totals).group_by(Run.verdict)).all()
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
        counts = {verdict: count for verdict, count, _ in graded}
        for verdict in Verdict:
            runs.add_metric([verdict], counts.get(verdict, 0))
        yield runs
        seconds = sum(each[2] for each in graded)
        yield CounterMetricFamily("mapgrade_grading_seconds", "Time that slots spent", seconds)
        is_up = self._services.queue.length(Lane.SAMPLE) is not None
        yield GaugeMetricFamily("mapgrade_redis_up", "1 while Redis answers", is_up)
