"""A worker on another machine speaks to its portal directly, and says when it cannot."""

import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

from core.db.lanes import live_workers
from core.db.work import Lane
from core.services import Services
from core.settings import Settings
from core.storage.remote_blobs import RemoteBlobs
from mapgrade.worker_pools import _Heartbeat
from tests.support.schema import create_schema
from tests.support.waiting import wait_for
from worker.runtime.dispatch import SLOT_POOLS

SECRET = "s" * 32


@contextmanager
def listening(status):
    """A server on loopback that answers with its `status`, and keeps the secrets that it `saw`."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.saw.append(self.headers["Authorization"])
            self.send_error(server.status)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.saw, server.url = status, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


def test_the_secret_goes_to_no_proxy(tmp_path, monkeypatch):
    with listening(404) as portal, listening(502) as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        with closing(RemoteBlobs(tmp_path, portal.url, SECRET)) as blobs:
            assert blobs.answer() == 404
    assert (portal.saw, proxy.saw) == ([f"Bearer {SECRET}"], [])


def test_a_worker_that_gets_no_blobs_reports_no_slots(tmp_path, caplog):
    with listening(502) as portal:
        settings = Settings(data=tmp_path, portal_url=portal.url, worker_secret=SECRET)
        with closing(Services(settings)) as services:
            create_schema(services)
            pool = SimpleNamespace(pool=SLOT_POOLS[0], takes_work=True, end_if_deaf=lambda _: None)
            heartbeat = _Heartbeat(services, [pool])

            def slots():
                heartbeat.beat_and_sweep_if_due()
                with services.session() as db:
                    return [worker.slots for worker in live_workers(db, settings)]

            assert wait_for(slots) == [{}]
            assert "MAPGRADE_PORTAL_URL: it answers 502" in caplog.text
            portal.status = 404
            wait_for(lambda: slots() == [{Lane.SAMPLE: 2}], 60)
