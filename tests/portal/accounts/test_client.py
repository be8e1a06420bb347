"""The account page says how to install the client, which the portal serves."""

import io
import os
import subprocess
import sys
import zipfile

from portal.accounts import client_wheel
from tests.support.api import api_of
from tests.support.browser.in_process import reachable
from tests.support.pages import soup
from tests.support.problems import write_files
from tests.support.scripts import RIGHT
from tests.support.slow import slow


def install_commands(visitor):
    return soup(visitor.get("/account")).select_one("#install-client").get_text()


def test_the_account_page_names_a_wheel_that_pip_installs(portal, student, tmp_path):
    address = install_commands(student).split()[-1]
    wheel = portal.visitor().get(address).content
    names = zipfile.ZipFile(io.BytesIO(wheel)).namelist()
    assert "mapgrade/cli.py" in names
    assert not [name for name in names if "library/" in name or "solutions/" in name]
    assert portal.visitor().get("/client/another.whl").status_code == 404

    (file := tmp_path / address.rpartition("/")[2]).write_bytes(wheel)
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    options = ["--no-index", "--no-deps", "--no-compile", "--target", target]
    subprocess.run([*pip, *options, file], check=True, capture_output=True)
    program = (
        "import mapgrade.cli, mapgrade.client\nmapgrade.cli.app_for()\nprint(mapgrade.cli.__file__)"
    )
    found = subprocess.check_output([sys.executable, "-c", program], cwd=target, text=True)
    assert found.startswith(str(target))
    assert (target / "bin/mapgrade").exists()


def test_the_wheel_has_no_problem_that_an_instructor_keeps_in_a_checkout(tmp_path, monkeypatch):
    own = ("problem.toml", "generate.py", "side/checker.py")
    names = ["problems/loader.py", *(f"problems/autumn/exam/{name}" for name in own)]
    monkeypatch.setattr(client_wheel, "_ROOT", write_files(tmp_path, dict.fromkeys(names, b"")))
    wheel = zipfile.ZipFile(io.BytesIO(client_wheel.content.__wrapped__()))
    assert [name for name in wheel.namelist() if ".dist-info" not in name] == names[:1]


@slow
def test_the_commands_work_as_they_stand_in_a_new_home(portal, tmp_path):
    """It fetches the client's libraries from pip's index."""
    api, token = api_of(portal, "student")
    portal.work()
    work = write_files(tmp_path / "work", RIGHT)
    (work / "copy.zip").write_bytes(api.get(f"{portal.problem.api_url}/package").content)
    (home := tmp_path / "home").mkdir()
    with reachable(portal) as server:
        commands = install_commands(portal.visitor("student", base_url=server.url))
        commands += "\nmapgrade submit copy mapper.py reducer.py --no-wait"
        commands += "\nmapgrade check copy.zip mapper.py reducer.py --engine local"
        own = {"HOME": str(home), "MAPGRADE_URL": server.url, "MAPGRADE_TOKEN": token}
        done = subprocess.run(
            ["sh", "-ec", commands], cwd=work, env=os.environ | own, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stderr
    assert f"Submission {portal.submissions()[0].id}:" in done.stdout
    assert "Accepted" in done.stdout
