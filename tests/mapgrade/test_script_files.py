"""Reading the scripts, folders and roles that a command is given."""

from core.uploads.rules import UploadRules
from mapgrade.script_files import read_files
from tests.support.problems import write_files
from tests.support.zips import zipped

ROLES = ["mapper.py", "reducer.py"]


def test_a_folder_is_read_like_an_archive(tmp_path):
    files = {"mapper.ipynb": "{}", "reducer.py": "r", ".git/x.py": "", "env/pyvenv.cfg": ""}
    folder = write_files(tmp_path, files | {"env/tool.py": "", "old.zip": zipped({"x.txt": ""})})
    selection = read_files([str(folder)], UploadRules(ROLES))
    assert selection.scripts == {"reducer.py": b"r"}
    assert sorted(selection.ignored) == ["env/", "mapper.ipynb", "old/x.txt"]
    assert selection.notes[0].startswith("mapper.ipynb is a Jupyter notebook")


def test_files_given_for_roles_may_import_the_others(tmp_path):
    folder = write_files(tmp_path, {"x.py": "import util", "y.py": "", "util.py": "A = 1"})
    roles = [f"mapper.py={folder}/x.py", f"reducer.py={folder}/y.py"]
    for others in (folder / "util.py", folder):
        selection = read_files([*roles, str(others)], UploadRules(ROLES))
        assert (list(selection.scripts), selection.unused) == ([*ROLES, "util.py"], [])
