"""Everything that `mapgrade serve` does, in order."""

import os
import secrets
import signal
import socket
import sys
import time

from sqlalchemy import delete

from core.db.connect import migrate
from core.db.work import WorkerBeat
from core.logs import start_logging
from core.queue import SOCKET
from core.services import Services
from core.settings import Settings
from mapgrade import options
from mapgrade.data_folder import exclusively
from mapgrade.host import redis_server, require_sandbox
from mapgrade.housekeeping import housekeeping
from mapgrade.printing import say
from mapgrade.supervisor import Child, Supervisor
from portal.accounts.links import issue_setup_link
from portal.demo.seed import seed_demo
from portal.operations.health import health


def run_server(settings: Settings, host: str, port: int, demo: bool, has_worker: bool) -> None:
    start_logging(settings.log_format == "json")
    with exclusively(settings) as services, _listen(host, port) as listener:
        grades = f" and grades on the {require_sandbox(settings)} engine" if has_worker else ""
        migrate(services.database)
        with services.session.begin() as db:
            db.execute(delete(WorkerBeat))
        address = f"[{host}]" if ":" in host else host
        url = f"http://{address}:{listener.getsockname()[1]}"
        say(f"Mapgrade keeps its data in {settings.data}{grades}.")
        _print_first_steps(services, settings.public_url or url, demo)
        environment = settings.as_environment() | {"MAPGRADE_WORKER_SECRET": _secret(settings)}
        supervisor = Supervisor(_children(settings, listener, has_worker), os.environ | environment)
        with housekeeping(services):
            _supervise(services, supervisor, url)


def _secret(settings: Settings) -> str:
    """Made on the first start, unless one is given."""
    file = settings.secret_file
    stored = file.read_text().strip() if file.exists() else ""
    secret = settings.worker_secret or stored or secrets.token_urlsafe(32)
    if secret != stored:
        file.write_text(f"{secret}\n")
    return secret


def _listen(host: str, port: int) -> socket.socket:
    """Opened here, so that requests wait instead of failing while the web server restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        options.fail(f"Cannot listen on {host} port {port}: {reason}. Try another --port.")


def _print_first_steps(services: Services, url: str, demo: bool) -> None:
    if demo:
        say("\nDemo accounts, with new passwords at each start:")
        for email, password in seed_demo(services).items():
            say(f"  {email:<24}{password}")
    with services.session.begin() as db:
        path = issue_setup_link(db)
    if path:
        say(f"\nCreate the admin account with this one-time link:\n  {url}{path}")


def _children(settings: Settings, listener: socket.socket, has_worker: bool) -> list[Child]:
    # Nothing in Redis needs to last: the sweeper wakes the workers again.
    redis = ["--port", "0", "--unixsocket", SOCKET, "--unixsocketperm", "600"]
    redis += ["--save", "", "--loglevel", "warning", "--logfile", "redis.log"]
    python, descriptor = [sys.executable, "-P", "-m"], listener.fileno()
    children = (
        [Child("Redis", [redis_server(), *redis], settings.sockets)]
        if not settings.broker_url
        else []
    )
    children += [Child("The worker", [*python, "mapgrade", "worker"], settings.data)] * has_worker
    web = [*python, "mapgrade.web", str(descriptor)]
    return children + [
        Child("A web server", web, settings.data, [descriptor]) for _ in range(settings.web_servers)
    ]


def _supervise(services: Services, supervisor: Supervisor, url: str) -> None:
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: stop_signals.append(received))
    announced = False
    try:
        while not stop_signals:
            supervisor.tend()
            if not announced and all(health(services).values()):
                say(f"\nReady at {url}  (Ctrl-C stops it)")
                announced = True
            time.sleep(0.1)
    finally:
        supervisor.stop()
