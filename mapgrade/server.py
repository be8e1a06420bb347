"""Everything that `mapgrade serve` does, in order."""

import os
import secrets
import socket
import sys

from sqlalchemy import delete

from core.db.connect import migrate
from core.db.work import WorkerBeat
from core.jobs.frameworks import SPARK, Framework
from core.logs import start_logging
from core.queue import SOCKET
from core.services import Services
from core.settings import Settings
from mapgrade import options
from mapgrade.children import Command
from mapgrade.data_folder import exclusively
from mapgrade.host import redis_server, require_sandbox
from mapgrade.housekeeping import housekeeping
from mapgrade.printing import say
from mapgrade.supervisor import Policy, Supervisor
from portal.accounts.links import issue_setup_link
from portal.demo.seed import seed_demo
from portal.operations.health import health
from sandbox.runtimes.spark import find_spark

POLICY = Policy(
    shortest_pause=0.25,
    longest_pause=30,
    stop_seconds=12,
    stops_on_hangup=True,
    waits_for_orphans=True,
)


def run_server(settings: Settings, host: str, port: int, demo: bool, has_worker: bool) -> None:
    """Brings the data up to date, and runs the portal until a signal says to stop."""
    start_logging(settings.log_format == "json")
    with exclusively(settings) as services, _listen(host, port) as listener:
        greeting = f"Mapgrade keeps its data in {settings.data}"
        frameworks: list[Framework] = []
        if has_worker:
            engine_name = require_sandbox(settings)
            frameworks = [SPARK] if demo and find_spark(settings.cache) else []
            greeting += f" and grades on the {engine_name} engine"
        migrate(services.database)
        with services.session.begin() as db:
            db.execute(delete(WorkerBeat))
        address = f"[{host}]" if ":" in host else host
        url = f"http://{address}:{listener.getsockname()[1]}"
        say(f"{greeting}.")
        _print_first_steps(services, settings.public_url or url, demo, frameworks)
        children = _children(settings, listener, has_worker)
        with housekeeping(services):
            _supervise(services, children, url)


def _worker_secret(settings: Settings) -> str:
    """Returns the secret that workers present: the one given, or stored, or else a new one."""
    file = settings.secret_file
    stored = file.read_text().strip() if file.exists() else ""
    secret = settings.worker_secret or stored or secrets.token_urlsafe(32)
    if secret != stored:
        file.write_text(f"{secret}\n")
    return secret


def _listen(host: str, port: int) -> socket.socket:
    """Opens the port here, so that requests wait instead of failing while a web server restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        options.fail(f"Cannot listen on {host} port {port}: {reason}. Try another --port.")


def _print_first_steps(
    services: Services, url: str, demo: bool, frameworks: list[Framework]
) -> None:
    if demo:
        say("\nDemo accounts, with new passwords at each start:")
        for email, password in seed_demo(services, frameworks).items():
            say(f"  {email:<24}{password}")
    with services.session.begin() as db:
        path = issue_setup_link(db)
    if path:
        say(f"\nCreate the admin account with this one-time link:\n  {url}{path}")


def _children(settings: Settings, listener: socket.socket, has_worker: bool) -> list[Command]:
    """Lists the processes of a portal: Redis and the worker, if wanted, then the web servers."""
    environment = os.environ | settings.as_environment()
    environment["MAPGRADE_WORKER_SECRET"] = _worker_secret(settings)
    python = [sys.executable, "-P", "-m"]
    children = []
    if not settings.broker_url:
        redis = [redis_server(), "--port", "0", "--unixsocket", SOCKET, "--unixsocketperm", "600"]
        # Nothing in Redis needs to last: the sweeper wakes the workers again.
        redis += ["--save", "", "--loglevel", "warning", "--logfile", "redis.log"]
        children.append(Command("Redis", redis, settings.sockets, environment))
    if has_worker:
        worker = [*python, "mapgrade", "worker"]
        children.append(Command("The worker", worker, settings.data, environment))
    descriptor = listener.fileno()
    web = [*python, "mapgrade.web", str(descriptor)]
    for _ in range(settings.web_servers):
        children.append(Command("A web server", web, settings.data, environment, [descriptor]))
    return children


def _supervise(services: Services, children: list[Command], url: str) -> None:
    """Keeps the children running until a signal says to stop, and says when they are ready."""
    has_announced = False

    def announce_once_ready() -> None:
        nonlocal has_announced
        if not has_announced and all(health(services).values()):
            say(f"\nReady at {url}  (Ctrl-C stops it)")
            has_announced = True

    # The first child is Redis, if there is one, and the others depend on it.
    Supervisor(children, POLICY, stop_last=children[:1]).run(announce_once_ready)
