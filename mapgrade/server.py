"""Everything that `mapgrade serve` does, in order."""

import logging
import math
import os
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

import typer
from sqlalchemy import NullPool, delete

from core.db.connect import migrate
from core.db.work import WorkerBeat
from core.jobs.frameworks import SPARK, Framework
from core.logs import start_logging
from core.queue import SOCKET
from core.services import Services
from core.settings import Settings
from core.storage.disk import write_fault
from core.storage.drafts import remove_abandoned_drafts
from mapgrade import options
from mapgrade.children import Child, Command
from mapgrade.commands.worker import worker
from mapgrade.data_folder import exclusively, opened
from mapgrade.host import redis_server, require_local_database, require_sandbox
from mapgrade.housekeeping import keep_house
from mapgrade.parts import HOUSEKEEPER, WEB_SERVER, WORKER, Part, prepare_to_fork
from mapgrade.printing import say
from mapgrade.supervisor import Policy, Supervisor
from mapgrade.web import WebServer
from portal.accounts.links import issue_setup_link
from portal.demo.seed import seed_demo
from portal.operations.health import health
from sandbox.errors import SandboxError
from sandbox.jail.workspace import Workspace
from sandbox.runtimes.spark import find_spark

POLICY = Policy(
    shortest_pause=0.25,
    longest_pause=30,
    stop_seconds=12,
    stops_on_hangup=True,
    waits_for_orphans=True,
)
# A start that takes longer than this says what it waits for.
PATIENCE_SECONDS = 30
_WORKER = "The worker"

log = logging.getLogger(__name__)


def run_server(settings: Settings, host: str, port: int, demo: bool, has_worker: bool) -> None:
    """Brings the data up to date, and runs the portal until a signal says to stop."""
    start_logging(settings.log_format == "json")
    # With `NullPool`, no database connection is open when a child is forked.
    with exclusively(settings, poolclass=NullPool) as services, _listen(host, port) as listener:
        _check_data_folder(settings)
        greeting = f"Mapgrade keeps its data in {settings.data}"
        frameworks: list[Framework] = []
        if has_worker:
            # The worker proves the engine itself, while the web servers start.
            engine_name = require_sandbox(settings, runs_a_job=False)
            frameworks = [SPARK] if demo and find_spark(settings.cache) else []
            greeting += f" and grades on the {engine_name} engine"
        _migrate_in_a_fork(settings)
        with services.session.begin() as db:
            db.execute(delete(WorkerBeat))
        address = f"[{host}]" if ":" in host else host
        url = f"http://{address}:{listener.getsockname()[1]}"
        say(f"{greeting}.")
        _print_first_steps(services, settings.public_url or url, demo, frameworks)
        children = _children(settings, listener, has_worker)
        prepare_to_fork()
        _supervise(services, children, url)
        if not settings.database_url:
            # The last connection to close moves SQLite's log into its file, and forks close none.
            services.database.connect().close()


def _check_data_folder(settings: Settings) -> None:
    """Clears away what killed processes have left, and ends the command if the disk is full."""
    remove_abandoned_drafts(settings.blobs, made_before=time.time() - 1)
    with suppress(OSError):
        Workspace(settings.scratch).close()  # a new one removes those that are abandoned
    if fault := write_fault(settings.data):
        options.fail(
            f"Nothing can be stored in {settings.data}: {fault}. Make room on its disk, and start "
            f"again. {settings.dataset_cache} may be deleted; nothing in {settings.blobs} may.",
            options.Exit.SYSTEM_ERROR,
        )
    try:
        require_local_database(settings)
    except SandboxError as error:
        log.warning("%s", error)


def _migrate_in_a_fork(settings: Settings) -> None:
    """Brings the database up to date. Done here, it would leave Alembic in memory for good."""

    def run() -> None:
        with opened(settings) as services:
            migrate(services.database)

    migration = Part("The migration", HOUSEKEEPER, run)
    try:
        migration.start()
        migration.wait()
    finally:
        migration.clear_away()
    if code := migration.exit_code():
        if code < 0:
            options.fail("Migrating was killed. Start again.", options.Exit.SYSTEM_ERROR)
        raise typer.Exit(code)  # it has said why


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
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        options.fail(f"Cannot listen on {host} port {port}: {reason}. Try another --port.")
    # Connections inherit this. Without it, each answer's body would follow its headers by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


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


def _children(settings: Settings, listener: socket.socket, has_worker: bool) -> list[Child]:
    """Lists the processes of a portal. Redis comes first, if it is wanted."""
    settings = settings.model_copy(update={"worker_secret": _worker_secret(settings)})

    def part(name: str, process_name: str, function: Callable[[], object]) -> Part:
        def run() -> None:
            os.environ.update(settings.as_environment())
            os.chdir(settings.data)
            if process_name != WEB_SERVER:
                listener.close()
            function()

        return Part(name, process_name, run)

    children: list[Child] = [] if settings.broker_url else [_private_redis(settings)]
    if has_worker:
        import_module("mapgrade.worker_pools")  # here, so that every process shares it
        children.append(part(_WORKER, WORKER, worker))
    web = WebServer(settings, listener)
    children += [part("A web server", WEB_SERVER, web.run) for _ in range(settings.web_servers)]
    return [*children, part("Housekeeping", HOUSEKEEPER, lambda: keep_house(settings))]


def _private_redis(settings: Settings) -> Command:
    settings.sockets.mkdir(mode=0o700, exist_ok=True)
    log_file = settings.sockets / "redis.log"
    redis = [redis_server(), "--port", "0", "--unixsocket", SOCKET, "--unixsocketperm", "600"]
    # Nothing in Redis needs to last: the sweeper wakes the workers again.
    redis += ["--save", "", "--loglevel", "warning", "--logfile", log_file.name]
    # From 7.2 on it exits if the locale is not installed, and ssh brings along the user's own.
    environment = os.environ | {"LC_ALL": "C"}
    return Command("Redis", redis, settings.sockets, environment, log_file=log_file)


def _supervise(services: Services, children: list[Child], url: str) -> None:
    """Keeps the children running until a signal says to stop, and says when they are ready.

    It ends the command if the worker finds, before then, that it cannot grade.
    """
    # The first child is Redis, if there is one, and the others depend on it.
    supervisor = Supervisor(children, POLICY, stop_last=children[:1])
    workers = [child for child in children if child.name == _WORKER]
    has_announced = False
    complain_at = time.monotonic() + PATIENCE_SECONDS

    def announce_once_ready() -> None:
        nonlocal has_announced, complain_at
        if has_announced:
            return
        if any(supervisor.exit_codes.get(each) == options.Exit.SYSTEM_ERROR for each in workers):
            options.fail("The worker cannot grade, as it says above.", options.Exit.SYSTEM_ERROR)
        down = [part for part, is_up in health(services).items() if not is_up]
        if not down:
            say(f"\nReady at {url}  (Ctrl-C stops it)")
            has_announced = True
        elif time.monotonic() > complain_at:
            complain_at = math.inf
            fault = services.queue.fault()
            reason = f" Redis: {fault}" if fault else ""
            log.warning("Not ready yet. Down: %s.%s", ", ".join(down), reason)

    supervisor.run(announce_once_ready)
