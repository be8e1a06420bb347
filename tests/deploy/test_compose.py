"""What docker-compose.yml promises, as far as that can be held without Docker."""

import io
import json
import re
import socket
import subprocess
import sys
import tomllib
from contextlib import closing
from unittest.mock import Mock

import pyseccomp
import pytest

from core.db.connect import migrate
from core.db.runtimes import Installed
from core.db.work import Lane
from core.services import Services
from core.settings import Settings
from deploy import health
from deploy.make_secrets import make_secrets
from sandbox.jail.syscalls import compiled_filter
from sandbox.program_jail.syscalls import program_filter
from tests.support.compose import COMPOSE, ROOT, SECCOMP, SERVICES, under_the_filter
from tests.support.problems import solution_files
from tests.support.server import MAPGRADE
from worker.runtime.sweeper import beat

DOCKERFILE = (ROOT / "Dockerfile").read_text()
SET_BY_COMPOSE = {"data", "cache", "database_url", "broker_url", "portal_url", "worker_secret"}
"""The settings that the images, the volumes and the service `secrets` decide."""


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_confined(name):
    service = SERVICES[name]
    assert not {"privileged", "cap_add", "devices", "pid", "ipc"} & set(service)
    assert (service["cap_drop"], service["read_only"]) == (["ALL"], True)
    assert service["security_opt"][0] == "no-new-privileges:true"
    assert len(service["security_opt"]) == 1 or name == "worker"
    assert [each for each in service["volumes"] if re.match(r"[/.~$].*:", each)] == []
    if "build" in service:
        stage = DOCKERFILE.split(f" AS {service['build']['target']}\n")[1]
        assert "\nUSER 10001:10001\n" in stage.partition("\nFROM ")[0]
    else:
        assert service["user"] == name


def test_only_the_portal_is_published_and_on_loopback():
    (port,) = (port for service in SERVICES.values() for port in service.get("ports", []))
    assert re.sub(r"\$\{\w+:-(.*?)\}", r"\1", port) == "127.0.0.1:8000:8000"


def test_each_variable_is_a_setting_and_is_in_the_manual():
    given = {name for service in SERVICES.values() for name in service.get("environment", [])}
    known = {f"MAPGRADE_{name.upper()}" for name in [*Settings.model_fields, "secrets"]}
    ours = {name for name in given if name.startswith("MAPGRADE_")}
    assert ours
    assert ours <= known
    documented = re.findall(r"`([A-Z_]+)`", (ROOT / "docs/docker.md").read_text())
    substituted = set(re.findall(r"\$\{(\w+)", COMPOSE))
    assert substituted
    assert substituted <= set(documented)


def test_each_setting_can_be_given_to_the_service_that_reads_it():
    portal, worker = (SERVICES[name]["environment"] for name in ("portal", "worker"))
    readers = dict.fromkeys(("metrics_token", "web_servers"), (portal,))
    readers |= dict.fromkeys(("engine", "idle_seconds", "slots"), (worker,))
    for name in set(Settings.model_fields) - SET_BY_COMPOSE:
        variable = f"MAPGRADE_{name.upper()}"
        for given in readers.get(name, (portal, worker)):
            assert given.get(variable, "").startswith(f"${{{variable}:-"), variable


def test_a_setting_names_each_base_image():
    (base,) = re.findall(r"(?m)^ARG BASE=(.*)", DOCKERFILE)
    for name, service in SERVICES.items():
        if "build" in service:
            assert service["build"]["args"]["BASE"] == f"${{MAPGRADE_BASE_IMAGE:-{base}}}"
        else:
            assert service["image"].startswith(f"${{MAPGRADE_{name.upper()}_IMAGE:-")
    stages = re.findall(r"(?m)^FROM (\S+) AS (\S+)", DOCKERFILE)
    assert {start for start, _ in stages} - {name for _, name in stages} == {"${BASE}"}


def test_every_package_reaches_the_build():
    hatch = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]
    let_in = re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text())
    assert set(hatch["build"]["targets"]["wheel"]["packages"]) <= set(let_in)


def test_the_workers_filter_allows_all_that_a_jail_does(monkeypatch):
    allowed_in_a_jail = set()

    def add_rule(_, action, name, *arguments):
        if action == pyseccomp.ALLOW:
            allowed_in_a_jail.add(name)

    monkeypatch.setattr(pyseccomp.SyscallFilter, "add_rule", add_rule)
    compiled_filter.__wrapped__()  # past the cache, which must keep the real filters
    program_filter.__wrapped__(child_processes=True)
    assert {"read", "vfork", "accept4"} <= allowed_in_a_jail
    rules = json.loads(SECCOMP.read_text())["syscalls"]
    assert allowed_in_a_jail - {name for rule in rules for name in rule["names"]} == set()


def test_hadoop_grades_under_the_workers_filter():
    check = ["check", "word-count", *solution_files("word-count", "accepted/reference")]
    check += ["--dataset", "sample", "--engine", "hadoop"]
    command = [*under_the_filter(sys.executable), MAPGRADE, *check]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_worker_without_spark_says_how_to_get_it(tmp_path):
    read_only = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", tmp_path, tmp_path]
    command = [*read_only, "--setenv", "MAPGRADE_CACHE", tmp_path, MAPGRADE, "spark", "install"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 3
    assert "MAPGRADE_SPARK=yes" in done.stderr


def secrets_in(top):
    for name in ("mapgrade", "postgres", "redis"):
        (top / name).mkdir(parents=True, exist_ok=True)
    make_secrets(top)
    return {str(file.relative_to(top)): file.read_text().strip() for file in top.glob("*/*")}


def test_secrets_are_made_once_and_agree(tmp_path):
    made = secrets_in(tmp_path / "one")
    assert secrets_in(tmp_path / "one") == made
    assert not set(secrets_in(tmp_path / "other").values()) & set(made.values())
    settings = Settings(_secrets_dir=tmp_path / "one/mapgrade")
    assert f":{made['postgres/password']}@postgres:" in settings.database_url
    assert f":{made['redis/password']}@redis:" in settings.broker_url
    assert made["redis/redis.conf"] == f"requirepass {made['redis/password']}"
    assert settings.worker_secret == made["mapgrade/mapgrade_worker_secret"]


def test_a_worker_is_healthy_by_its_own_beat(tmp_path, monkeypatch):
    monkeypatch.setenv("MAPGRADE_DATA", str(tmp_path))
    with closing(Services(Settings())) as services:
        migrate(services.database)
        beat(services, "7@another-container", dict.fromkeys(Lane, 1), Installed([], []))
        assert "sample" in health.worker()
        without_mail = dict.fromkeys(set(Lane) - {Lane.MAIL}, 1)
        beat(services, f"7@{socket.gethostname()}", without_mail, Installed([], []))
        assert health.worker() is None
        monkeypatch.setenv("MAPGRADE_SMTP_URL", "smtp://localhost")
        monkeypatch.setenv("MAPGRADE_MAIL_FROM", "course@example.edu")
        monkeypatch.setenv("MAPGRADE_PUBLIC_URL", "http://localhost")
        assert health.worker() == "No slot for: mail."


def test_the_portal_is_healthy_before_any_worker(portal, monkeypatch):
    reply = portal.visitor().get("/healthz")
    assert reply.status_code == 503
    connection = Mock(getresponse=lambda: io.BytesIO(reply.content))
    monkeypatch.setattr(health, "HTTPConnection", Mock(return_value=connection))
    assert health.portal() is None
    monkeypatch.setattr(portal.services.queue, "length", lambda _: None)
    reply = portal.visitor().get("/healthz")
    assert health.portal() == "Down: queue."
