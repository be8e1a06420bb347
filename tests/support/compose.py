"""Runs the services of docker-compose.yml from Buildah's images, with bubblewrap for Docker.

Each gets the file's command, variables, volumes and tmpfs mounts, the image's user, no capability
and a read-only root. All share this machine's network, where each name leads to loopback.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil
import yaml

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
SECCOMP = ROOT / "deploy/seccomp.json"
# Addresses of their own, since this machine's PostgreSQL and Redis may have the usual ports.
ADDRESSES = {"localhost": "127.0.0.1", "portal": "127.0.0.1"}
ADDRESSES |= {"postgres": "127.0.86.2", "redis": "127.0.86.3"}

_LOAD_FILTER = """
import json, os, sys, pyseccomp
profile = json.loads(sys.argv[1])
rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(profile["defaultErrnoRet"]))
for rule in profile["syscalls"]:
    args = [pyseccomp.Arg(arg["index"], pyseccomp.EQ, arg["value"]) for arg in rule.get("args", [])]
    for name in rule["names"]:
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:  # as Docker does
            rules.add_rule(pyseccomp.ALLOW, name, *args)
rules.load()
os.execvp(sys.argv[2], sys.argv[2:])
"""


def under_the_filter(python):
    """The start of a command that runs under the workers' filter of system calls."""
    return [python, "-c", _LOAD_FILTER, SECCOMP.read_text()]


def with_values(text, settings):
    """Fills in each `${NAME:-default}`, as Compose does."""
    innermost = r"\$\{(\w+):-([^{}]*)\}"
    while re.search(innermost, text):
        text = re.sub(innermost, lambda found: settings.get(found[1]) or found[2], text)
    return text


def buildah(*words):
    done = subprocess.run(["buildah", *words], stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.strip()


class Image:
    """An image's files and its configuration, until it is closed."""

    def __init__(self, name):
        self.config = json.loads(buildah("inspect", "--type", "image", name))["OCIv1"]["config"]
        self._container = buildah("from", "--pull-never", name)
        self.root = Path(buildah("mount", self._container))

    def close(self):
        buildah("rm", self._container)


class Project:
    """The services that Mapgrade builds, with `images` by their stage and volumes in `folder`."""

    def __init__(self, folder, images, **settings):
        self.folder, self.images, self.settings = folder, images, settings
        hosts = "".join(f"{address} {name}\n" for name, address in ADDRESSES.items())
        (folder / "hosts").write_text(f"{hosts}127.0.0.1 {' '.join(SERVICES)}\n")
        (folder / "hosts").chmod(0o644)
        (folder / "tmpfs").mkdir()

    def run(self, name, *command, **options):
        """Runs a command to its end as a service, by default the service's own."""
        return subprocess.run(self.command(name, command), capture_output=True, **options)

    def is_healthy(self, name):
        return self.run(name, *SERVICES[name]["healthcheck"]["test"][1:]).returncode == 0

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    @contextmanager
    def started(self, name):
        """Runs a service until the block ends, and stops it as Docker does."""
        with (self.folder / f"{name}.log").open("a") as log:
            process = subprocess.Popen(self.command(name), stdout=log, stderr=log)
        try:
            yield process
            (init,) = psutil.Process(process.pid).children()
            min(init.children(), key=psutil.Process.create_time).terminate()
            assert process.wait(60) == 0, self.log(name)
        finally:
            process.kill()
            process.wait()

    def command(self, name, words=()):
        service = SERVICES[name]
        image = self.images[service["build"]["target"]]
        # bubblewrap's own /proc has covered parts, and its tmpfs lacks Docker's `noexec`.
        tmpfs = self.folder / "tmpfs"
        mount = f"mount -t tmpfs -o noexec,nosuid,nodev tmpfs {shlex.quote(str(tmpfs))}"
        command = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc"]
        command += ["sh", "-c", f'{mount} && exec "$@"', "sh"]
        command += ["bwrap", "--unshare-ipc", "--unshare-uts", "--hostname", name, "--clearenv"]
        command += ["--ro-bind", image.root, "/", "--bind", "/proc", "/proc"]
        command += ["--ro-bind", "/sys", "/sys", "--dev", "/dev", "--chmod", "1777", "/dev/shm"]
        command += ["--ro-bind", self.folder / "hosts", "/etc/hosts"]
        command += ["--ro-bind", "/etc/resolv.conf", "/etc/resolv.conf"]
        if name == "worker" and "systempaths=unconfined" not in service["security_opt"]:
            command += ["--ro-bind", "/dev/null", "/proc/keys"]
        (place,) = service["tmpfs"]
        command += ["--bind", tmpfs, place, *self._volumes(name, image)]
        for variable, value in self._variables(service, image).items():
            command += ["--setenv", variable, value]
        user, group = image.config["User"].split(":")
        command += ["--chdir", image.config["WorkingDir"], "setpriv", "--reuid", user]
        command += ["--regid", group, "--clear-groups", "--no-new-privs"]
        command += ["--inh-caps=-all", "--bounding-set=-all"]
        if "seccomp=./deploy/seccomp.json" in service["security_opt"]:
            command += under_the_filter("python")
        on_loopback = [word.replace("0.0.0.0", "127.0.0.1") for word in service["command"]]
        return [*command, *(words or on_loopback)]

    def _variables(self, service, image):
        variables = dict(each.split("=", 1) for each in image.config["Env"])
        for variable, value in service.get("environment", {}).items():
            variables[variable] = with_values(value, self.settings)
        return {"HOME": "/data"} | variables

    def _volumes(self, name, image):
        for volume in SERVICES[name]["volumes"]:
            if volume.startswith("/"):
                volume = f"{name}{volume.replace('/', '-')}:{volume}"
            source, place, *mode = volume.split(":")
            folder = self.folder / source
            if not folder.exists():  # it starts as a copy of what it covers
                covered = image.root / place.lstrip("/")
                shutil.copytree(covered, folder)
                os.chown(folder, covered.stat().st_uid, covered.stat().st_gid)
            yield from ["--ro-bind" if mode == ["ro"] else "--bind", folder, place]
