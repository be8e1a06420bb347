"""A clock that is wrong, or is set back or forward, strands no work. Each step is imitated."""

from datetime import UTC, datetime, timedelta

from core.db import clock
from core.db.base import now
from core.db.grading import Run
from core.db.lanes import live_workers
from core.db.notices import Mail, MailConnection
from core.db.people import User
from core.db.work import Lane, WorkerBeat, WorkState
from portal.submissions import rate
from tests.support.mail import mailing_portal
from tests.support.portal import open_portal
from tests.support.queueing import add_worker, queue_run, set_clock, take
from tests.support.waiting import wait_for
from worker.runtime.clock_steps import ForwardSteps
from worker.runtime.dispatch import next_row
from worker.runtime.sweeper import sweep

HOUR = 3600


def test_queued_work_goes_on_in_its_order_after_the_clock_is_set_back(portal, monkeypatch):
    ann, bob, cy = map(portal.user_id, ("student", "classmate", "assistant"))
    earlier = [queue_run(portal, each) for each in (ann, bob)]
    set_clock(monkeypatch, -HOUR)
    sweep(portal.services)
    later = queue_run(portal, cy)
    assert [take(portal, Lane.LARGE).id for _ in range(3)] == [*earlier, later]


def test_a_retry_and_a_lost_lease_wait_no_hour(either_portal, monkeypatch):
    portal = either_portal
    lost, retried = (queue_run(portal, portal.user_id(who)) for who in ("student", "classmate"))
    take(portal, Lane.LARGE)
    take(portal, Lane.LARGE).fault("disk")
    for run in portal.all(Run):  # as they stand once the database's clock has gone back
        portal.change(Run, {"id": run.id}, due_at=run.due_at + timedelta(hours=1))
    sweep(portal.services)
    assert portal.get(Run, retried).due_at <= now() + timedelta(seconds=2)
    assert portal.get(Run, lost).due_at <= now() + timedelta(seconds=80)
    assert portal.get(Run, lost).state is WorkState.RUNNING


def test_a_wait_that_was_meant_is_left_alone(portal):
    due_at = now() + timedelta(minutes=13)
    run_id = queue_run(portal, portal.user_id("student"), faults=7, due_at=due_at)
    mail = Mail(address="a@example.edu", subject="", body="", claim_number=5, deferrals=5)
    mail.due_at = now() + timedelta(minutes=38)
    portal.add(mail)
    sweep(portal.services)
    assert portal.get(Run, run_id).due_at == due_at
    assert portal.get(Mail, mail.id).due_at == mail.due_at


def test_mail_goes_on_after_the_clock_is_set_back(tmp_path, local, monkeypatch):
    with mailing_portal(tmp_path, local) as (portal, _):
        portal.add(MailConnection(id=1), Mail(address="a@example.edu", subject="Hi", body="Text"))
        set_clock(monkeypatch, -HOUR)
        sweep(portal.services)
        portal.work(Lane.MAIL)
        assert portal.first(Mail).state is WorkState.DONE


def test_a_worker_that_has_gone_does_not_seem_alive_for_an_hour(portal, monkeypatch):
    add_worker(portal, "gone", 2)
    set_clock(monkeypatch, -HOUR)
    with portal.services.session() as db:
        assert live_workers(db, portal.services.settings) == []
    add_worker(portal, "here", 2)
    assert [each.name for each in portal.all(WorkerBeat)] == ["here"]


def test_an_hours_uploads_do_not_count_as_a_minutes(portal, monkeypatch):
    monkeypatch.setattr(rate, "MAX_PER_MINUTE", 1)
    user = portal.get(User, portal.user_id("student"))
    queue_run(portal, user.id)
    with portal.services.session() as db:
        assert rate.is_too_fast(db, user)
        set_clock(monkeypatch, -HOUR)
        assert not rate.is_too_fast(db, user)


def test_a_step_forward_ends_no_lease_before_it_can_be_renewed(portal, monkeypatch):
    run_id = queue_run(portal, portal.user_id("student"))
    lease = take(portal, Lane.LARGE)
    steps = ForwardSteps(lease_seconds=600)
    assert not steps.is_one_recent()
    set_clock(monkeypatch, HOUR)
    for _ in range(2):
        sweep(portal.services, ends_leases=not steps.is_one_recent())
    lease.finish()
    assert portal.get(Run, run_id).faults == 0


def test_a_machine_with_a_wrong_clock_goes_by_postgresqls(tmp_path, local, postgres, monkeypatch):
    def is_right():
        portal.count(Run)
        return abs(now() - datetime.now(UTC)) < timedelta(minutes=5)

    monkeypatch.setattr(clock, "_clock", clock._DatabaseClock())
    set_clock(monkeypatch, -HOUR)
    assert now() < datetime.now(UTC) - timedelta(minutes=55)
    with open_portal(tmp_path, local, database_url=postgres()) as portal:
        wait_for(is_right)
        set_clock(monkeypatch, HOUR)
        assert is_right()


def test_a_query_that_is_kept_reads_the_clock_each_time(portal, monkeypatch):
    due_at = now() + timedelta(minutes=13)
    run_id = queue_run(portal, portal.user_id("student"), faults=7, due_at=due_at)
    assert next_row(portal.services, [Lane.LARGE]) is None
    set_clock(monkeypatch, HOUR)
    assert take(portal, Lane.LARGE).id == run_id
