"""What a whole program sees and may do, and the self-test that proves it on each host."""

import os
import socket
from contextlib import closing

import pytest

from sandbox.errors import SandboxError
from sandbox.program_jail import command, jail
from sandbox.program_jail.syscalls import program_filter
from sandbox.sandbox import Sandbox
from tests.support.program_jails import begun, printed_by, python_setup


def test_the_paths_that_real_programs_write_to_are_one_scratch_space(sandbox):
    code = """
        for folder in "./mid", "/tmp/a", "/mp2/tmp", "/user/x/out", "/dev/shm":
            os.makedirs(folder); open(f"{folder}/part", "w").write("x")
            assert os.stat(folder).st_dev == os.stat("/").st_dev
    """
    with begun(sandbox, code) as first:
        printed_by(first)
        assert len(first.scratch.files()) == 5
    with begun(sandbox, "print(os.path.exists('/mp2'), os.listdir('.'))") as second:
        assert printed_by(second) == "False []\n"


def test_it_has_a_user_a_host_and_a_loopback_of_its_own(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as planted:
        code = f"""
            import pwd
            address = (_socket.gethostbyname(_socket.gethostname()), {planted.getsockname()[1]})
            server = _socket.socket(); server.bind(address); server.listen()
            _socket.socket().connect(address)
            print(pwd.getpwuid(os.getuid()).pw_name, address[0])
        """
        with begun(sandbox, code) as jailed:
            assert printed_by(jailed) == "hadoop 127.0.0.1\n"
        planted.setblocking(False)
        with pytest.raises(BlockingIOError):
            planted.accept()


def test_it_inherits_no_descriptor_and_no_variable(sandbox, monkeypatch):
    monkeypatch.setenv("A_SECRET", "x")
    code = """
        requests.close(); reports.close()
        print([n for n in range(1024) if os.path.exists(f"/proc/self/fd/{n}")], *sorted(os.environ))
    """
    with begun(sandbox, code) as jailed:
        printed = printed_by(jailed)
    assert printed == "[0, 1, 2, 3, 4] HOME LANG LOGNAME PATH PWD TMPDIR USER\n"


@pytest.mark.parametrize(
    "attempt",
    [
        "open('/proc/cmdline').read()",
        "open('/proc/timer_list').read()",
        "open('/proc/sys/kernel/hostname').read()",
        "open('/proc/1/mem', 'r+b')",
        "open('/etc/passwd', 'a')",
        "open('/input/new', 'w')",
        "os.rename('/proc', '/elsewhere')",
        "os.link('/etc/passwd', '/copy')",
        "os.mkfifo('/pipe')",
        "_socket.socket(_socket.AF_NETLINK, _socket.SOCK_RAW)",
    ],
)
def test_it_is_refused(sandbox, attempt):
    with begun(sandbox, f"try: {attempt}\nexcept OSError: print('refused')") as jailed:
        assert printed_by(jailed) == "refused\n"


def test_it_can_neither_raise_a_limit_nor_make_a_namespace(sandbox):
    code = """
        import ctypes, resource
        resource.setrlimit(resource.RLIMIT_NOFILE, (1025, 1025))
        new_user_namespace = 0x10000000
        print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
        print(ctypes.CDLL(None).unshare(new_user_namespace))
    """
    with begun(sandbox, code, child_processes=True) as jailed:
        assert printed_by(jailed) == "1024\n-1\n"


def start_in_new_sandbox(tmp_path):
    with closing(Sandbox(tmp_path)) as fresh:
        try:
            fresh.start_jail(python_setup("requests.readline()")).close()
        finally:
            assert os.listdir(fresh.workspace.path) == []


@pytest.mark.parametrize(
    ("module", "name", "leaky", "breach"),
    [
        (command, "ISOLATION", (*command.ISOLATION, "--share-net"), "reach the host's network"),
        (command, "_proc", lambda: ("--proc", "/proc"), "write to /proc"),
        (jail, "program_filter", lambda _: program_filter(True), "start a process"),
    ],
)
def test_a_jail_that_leaks_fails_its_self_test(monkeypatch, tmp_path, module, name, leaky, breach):
    monkeypatch.setattr(module, name, leaky)
    with pytest.raises(SandboxError, match=f"could {breach}"):
        start_in_new_sandbox(tmp_path)


def test_a_jail_that_cannot_start_is_our_fault_and_names_a_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr(command, "ISOLATION", ("--an-option-from-the-future",))
    with pytest.raises(SandboxError, match="Install bubblewrap"):
        start_in_new_sandbox(tmp_path)


def test_a_kernel_without_the_gate_is_our_fault_and_says_what_it_needs(monkeypatch, tmp_path):
    no_such_call = 9999
    monkeypatch.setattr(jail, "gate_filter", lambda: (no_such_call, bytes(8)))
    with pytest.raises(SandboxError, match=r"Linux 5\.5"):
        start_in_new_sandbox(tmp_path)
