"""Finds modules that a problem's rules allow, and that no script could import."""

from collections.abc import Iterable, Iterator

from core.jobs.limits import Limits
from core.results.verification import Remark
from core.settings import Settings
from core.text.display import decoded
from core.text.package_names import package_for
from core.uploads.languages import PYTHON
from problems.key_errors import Key, fault
from problems.manifest import Manifest
from problems.problem import Problem
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.sandbox import Sandbox
from worker.packages.provided import packages_of

_FINDER = b"""
import importlib.util, sys
for name in sys.stdin.read().split():
    if name not in sys.modules and not importlib.util.find_spec(name):
        print(name)
"""


def allowed_modules(manifest: Manifest) -> dict[str, Key]:
    """Gives each top-level Python module that a rule lists, with the key of that rule."""
    language = manifest.upload_rules.language
    if PYTHON.name not in [each.name for each in language.choices or [language]]:
        return {}
    rules = manifest.rules
    lists: dict[Key, object] = {("rules", "imports"): rules.imports}
    for script, own in rules.script.items():
        lists["rules", "script", script, "imports"] = own.imports
    modules: dict[str, Key] = {}
    for key, names in lists.items():
        for name in names if isinstance(names, tuple) else ():
            modules.setdefault(name.partition(".")[0], key)
    if language.compiled:  # any other name may be a package of Java or Scala
        offered = Settings().package_names
        return {name: key for name, key in modules.items() if package_for(name) in offered}
    return modules


def missing_module_faults(problem: Problem, sandbox: Sandbox) -> Iterator[Remark]:
    """Finds each allowed module that would pass the checks, and then crash a student's script."""
    manifest = problem.manifest
    files = {name.partition("/")[0] for name in (*manifest.upload_rules.roles, *problem.reference)}
    given = {*manifest.framework_modules, *manifest.own_modules}
    given |= {name.removesuffix(".py") for name in files}
    allowed = allowed_modules(manifest)
    for module in _not_found(sorted(allowed.keys() - given), problem, sandbox):
        yield Remark(
            message=fault(
                allowed[module],
                f"this allows `{module}`, which scripts do not have on Python {manifest.python}, "
                "so one that imports it would crash.",
            ),
            advice=(_advice(module, manifest),),
        )


def _advice(module: str, manifest: Manifest) -> str:
    package = package_for(module)
    if package in Settings().package_names and package not in manifest.all_packages:
        return f'Add "{package}" to `packages`, or take `{module}` out of the rule.'
    return "Name its package in `packages`, or take it out of the rule."


def _not_found(modules: Iterable[str], problem: Problem, sandbox: Sandbox) -> list[str]:
    """Looks for the modules in a jail like a script's, since each Python has other ones."""
    python = sandbox.python(problem.manifest.python)
    finder = Program("+find.py", {"+find.py": _FINDER}, packages=packages_of(problem, python))
    lines = [f"{module}\n".encode() for module in modules]
    with sandbox.workspace.folder() as folder:
        output = folder / "missing"
        run = run_program(
            finder, python, Limits(), sandbox.workspace, output, lines, is_student_code=False
        )
        if run.ending is not Ending.OK:
            raise SandboxError(f"The search for modules failed: {decoded(run.stderr)}")
        return output.read_text().split()
