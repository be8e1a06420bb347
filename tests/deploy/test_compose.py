"""What docker-compose.yml promises, as far as that can be held without Docker."""

import io
import json
import re
import socket
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pyseccomp
import pytest
import yaml

from core.db.connect import migrate
from core.db.runtimes import Installed
from core.db.work import Lane
from core.services import Services
from core.settings import Settings
from deploy import health
from deploy.make_secrets import make_secrets
from sandbox.jail.syscalls import compiled_filter
from sandbox.program_jail.syscalls import program_filter
from tests.support.problems import solution_files
from tests.support.slow import slow
from worker.runtime.sweeper import beat

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
SECCOMP = ROOT / "deploy/seccomp.json"
UNDER_THE_FILTER = """
import json, os, sys, pyseccomp
profile = json.load(open(sys.argv[1]))
rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(profile["defaultErrnoRet"]))
for rule in profile["syscalls"]:
    args = [pyseccomp.Arg(arg["index"], pyseccomp.EQ, arg["value"]) for arg in rule.get("args", [])]
    for name in rule["names"]:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:  # as Docker does
            rules.add_rule(pyseccomp.ALLOW, name, *args)
rules.load()
os.execv(sys.argv[2], sys.argv[2:])
"""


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
    documented = re.findall(r"`(MAPGRADE_\w+)`", (ROOT / "docs/docker.md").read_text())
    substituted = set(re.findall(r"\$\{(\w+)", COMPOSE))
    assert substituted
    assert substituted <= set(documented)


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


@slow
def test_a_spark_program_is_graded_under_the_workers_filter():
    slug = "spark-city-revenue"
    check = ["check", slug, *solution_files(slug, "accepted/reference"), "--dataset", "sample"]
    mapgrade = Path(sys.executable).with_name("mapgrade")
    command = [sys.executable, "-c", UNDER_THE_FILTER, SECCOMP, mapgrade, *check]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_only_the_workers_image_is_built_with_spark_and_only_when_asked():
    assert SERVICES["worker"]["build"]["args"] == {"SPARK": "${MAPGRADE_SPARK:-no}"}
    stages = dict(re.findall(r"(?ms)^FROM \S+ AS (\S+)\n(.*?)(?=^FROM|\Z)", DOCKERFILE))
    [with_spark] = [name for name, steps in stages.items() if "mapgrade spark install" in steps]
    assert "ARG SPARK=no\n" in stages[with_spark]
    assert [name for name in stages if f"--from={with_spark} " in stages[name]] == ["worker"]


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
        beat(services, f"7@{socket.gethostname()}", dict.fromkeys(Lane, 1), Installed([], []))
        assert health.worker() is None


def test_the_portal_is_healthy_before_any_worker(portal, monkeypatch):
    reply = portal.visitor().get("/healthz")
    assert reply.status_code == 503
    connection = Mock(getresponse=lambda: io.BytesIO(reply.content))
    monkeypatch.setattr(health, "HTTPConnection", Mock(return_value=connection))
    assert health.portal() is None
    monkeypatch.setattr(portal.services.queue, "length", lambda _: None)
    reply = portal.visitor().get("/healthz")
    assert health.portal() == "Down: queue."
