"""A whole class uploads within a minute; then a sample is timed behind 200 large runs."""

import asyncio
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx2
from sqlalchemy import delete, func, select

from benchmarks.common import at_most, run_parts, target
from benchmarks.released import RELEASE, released_rush_seconds
from core.db.grading import Run
from core.db.lanes import lane_loads
from core.db.work import Lane, PausedLane, WorkState
from core.results.report import Verdict
from portal.credentials.sessions import COOKIE
from portal.web.csrf import csrf_token
from portal.web.hidden_fields import CSRF_TOKEN
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, Problem
from tests.support.rig import Rig, bearer, running
from tests.support.waiting import wait_for

PROBLEM = load_folder(LIBRARY / "strike-rate")
CLASS, SECONDS, BACKLOG, TIMED = 1000, 60, 200, 15
_POLL = re.compile(r'hx-get="([^"]*)" hx-trigger="every (\d+)ms"')


def solution(number: int) -> dict[str, bytes]:
    return {role: text + b"# %d\n" % number for role, text in PROBLEM.reference.items()}


async def _upload(http: httpx2.AsyncClient, student: int, at: float, ends: float) -> float:
    """Submits and polls as a browser does. It is timed from when it was due, to hide nothing."""
    await asyncio.sleep(at - time.perf_counter())
    cookie = {"Cookie": f"{COOKIE}={student}"}
    reply = await http.post(
        "/courses/1/problems/p/submit",
        data={CSRF_TOKEN: csrf_token(str(student))},
        files=[("files", each) for each in solution(student).items()],
        headers=cookie,
    )
    waited = time.perf_counter() - at
    assert reply.status_code == 303, reply.text
    page = (await http.get(reply.headers["location"], headers=cookie)).raise_for_status().text
    while (poll := _POLL.search(page)) and time.perf_counter() + int(poll[2]) / 1000 < ends:
        await asyncio.sleep(int(poll[2]) / 1000)
        page = (await http.get(poll[1], headers=cookie)).raise_for_status().text or page
    return waited


async def _rush(url: str) -> list[float | BaseException]:
    rng, start = random.Random(1), time.perf_counter() + 1
    fresh = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx2.AsyncClient(base_url=url, trust_env=False, timeout=60, limits=fresh) as http:
        times = (start + rng.uniform(0, SECONDS - 1) for _ in range(CLASS))
        uploads = (_upload(http, n, at, start + SECONDS) for n, at in enumerate(times, 1))
        return await asyncio.gather(*uploads, return_exceptions=True)


def _sample_only(folder: Path) -> Problem:
    copy = Path(shutil.copytree(LIBRARY / "strike-rate", folder / "problem"))
    parts = (copy / MANIFEST).read_text().split("[[dataset]]")
    (copy / MANIFEST).write_text("[[dataset]]".join(parts[:2]))
    return load_folder(copy)


def rush() -> bool:
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder), _sample_only(Path(folder)), CLASS) as rig,
    ):
        started, results = time.perf_counter(), asyncio.run(_rush(rig.url))
        waits = sorted(each for each in results if isinstance(each, float))
        p95, during = 1000 * waits[int(0.95 * len(waits))], CLASS - rig.unfinished(Run)
        print(
            f"median {1000 * statistics.median(waits):.0f} ms, slowest {1000 * waits[-1]:.0f} ms;"
        )
        print(f"{during} were graded while the uploads ran", flush=True)
        wait_for(lambda: not rig.unfinished(Run), 3600, every=1)
        seconds = time.perf_counter() - started
        print(f"all were graded {seconds:.0f} s after the first upload", flush=True)
        once = select(Run.submission_id).distinct()
        once = once.filter_by(
            state=WorkState.DONE,
            claim_number=1,
            verdict=Verdict.ACCEPTED,
            repeated_submission_id=None,
        )
        with rig.services.session() as db:
            graded, runs = len(db.scalars(once).all()), db.scalar(select(func.count(Run.id)))
    return (
        target("errors, none", CLASS - len(waits), len(waits) == CLASS)
        & at_most("ms in which 95% were acknowledged", p95, 300)
        & target(f"graded exactly once, all {CLASS}", graded, graded == runs == CLASS)
        & at_most(
            f"time to grade all / that of {RELEASE}", seconds / released_rush_seconds(), 0.333
        )
    )


def _sample_seconds(rig: Rig, student: int, after: float = 0.5) -> float:
    time.sleep(after)
    started = time.perf_counter()
    path = f"/api/v1/submissions/{rig.submit(student, solution(student)).json()['id']}"
    datasets = wait_for(lambda: rig.http.get(path, headers=bearer(student)).json()["datasets"])
    assert datasets[0]["verdict"] == Verdict.ACCEPTED
    return time.perf_counter() - started


def backlog() -> bool:
    """Times samples behind large runs. The idle times are taken first, with that lane paused."""
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), PROBLEM, CLASS) as rig:

        def load(lane: Lane) -> tuple[int, int]:
            with rig.services.session() as db:
                found = lane_loads(db)[lane]
            return found.waiting, found.running

        with rig.services.session.begin() as db:
            db.add(PausedLane(lane=Lane.LARGE))
        for student in range(1, BACKLOG + 1):
            rig.submit(student, solution(student)).raise_for_status()
        wait_for(lambda: load(Lane.SAMPLE) == (0, 0), 1800, every=1)
        idle = [_sample_seconds(rig, 300 + number) for number in range(TIMED)]
        with rig.services.session.begin() as db:
            db.execute(delete(PausedLane))
        wait_for(lambda: load(Lane.LARGE)[1] == 2)
        busy = [_sample_seconds(rig, 400 + number, after=3) for number in range(TIMED)]
        waiting, _ = load(Lane.LARGE)
    usual, loaded = statistics.median(idle), statistics.median(busy)
    print(f"sample verdict: idle {usual:.2f} s; {loaded:.2f} s, at worst {max(busy):.2f} s,")
    print(f"with {waiting} large runs waiting")
    return target(
        "busy over idle, at most 3", loaded / usual, loaded <= 3 * usual and waiting >= BACKLOG
    )


if __name__ == "__main__":
    sys.exit(not run_parts(rush, backlog))
