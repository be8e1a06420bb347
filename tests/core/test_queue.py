"""Celery and our own client reach the same Redis, whatever its URL and the environment say."""

import subprocess
from contextlib import closing

import pytest

from core.db.work import Lane
from core.queue import Queue
from core.settings import Settings
from mapgrade.host import redis_server
from tests.support.mail import free_port
from tests.support.waiting import wait_for

PASSWORD = "a/b#c@d"


def queue_at(url):
    return closing(Queue(Settings(broker_url=url)))


@pytest.fixture(scope="module")
def tls_redis(tmp_path_factory):
    """A Redis that speaks only TLS. Gives its URL, and the option that trusts its certificate."""
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    certificate = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key"
    certificate += " -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --requirepass {PASSWORD}"
    options += " --tls-cert-file cert --tls-key-file key --tls-auth-clients no"
    command = [redis_server(), *options.split(), "--save", ""]
    url, trust = f"rediss://:{PASSWORD}@127.0.0.1:{port}/0", f"ssl_ca_certs={folder}/cert"
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            with queue_at(f"{url}?{trust}") as queue:
                wait_for(lambda: queue.fault() is None, 60)
            yield url, trust
        finally:
            process.kill()


def assert_a_message_arrives(queue):
    before = queue.length(Lane.SAMPLE)
    assert before is not None, queue.fault()

    def has_arrived():
        queue.wake(Lane.SAMPLE, 1)
        return (queue.length(Lane.SAMPLE) or 0) > before

    wait_for(has_arrived, 30)


@pytest.mark.parametrize("word", ["CERT_REQUIRED", "required", "CERT_NONE"])
def test_either_spelling_of_a_tls_option_works(tls_redis, word):
    url, trust = tls_redis
    with queue_at(f"{url}?ssl_cert_reqs={word}&{trust}") as queue:
        assert_a_message_arrives(queue)


def test_an_unknown_certificate_is_refused_with_the_reason(tls_redis, caplog):
    # Another database, or Celery would use the connection that an earlier test has left it.
    with queue_at(tls_redis[0].replace("/0", "/1")) as queue:
        assert "CERTIFICATE_VERIFY_FAILED" in queue.fault()
        queue.wake(Lane.SAMPLE, 1)
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text


@pytest.mark.parametrize("name", ["BROKER_URL", "BROKER_WRITE_URL", "LOADER", "CONFIG_MODULE"])
def test_another_programs_celery_settings_are_ignored(tls_redis, name, monkeypatch):
    monkeypatch.setenv(f"CELERY_{name}", "memory://")
    with queue_at("?".join(tls_redis)) as queue:
        assert_a_message_arrives(queue)
