"""Has scripts read in a jail, where a hostile one can exhaust only the jail's limits."""

from collections.abc import Callable, Iterable
from pathlib import Path

import core.uploads.import_paths
from core.results.similarity import source_text
from sandbox.sandbox import Sandbox
from worker.languages.feature_reading import feature_reader, read_features
from worker.languages.jailed_reader import package_files
from worker.similarity.features import LINES_PER_FILE, ScriptFeatures
from worker.similarity.scripts import Script


def features_of(
    scripts: Iterable[Script],
    sandbox: Sandbox,
    is_starter: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> dict[Script, ScriptFeatures]:
    """Reads each distinct script's features."""

    def request_for(script: Script) -> object:
        modules = {module.name: source_text(module.text) for module in script.modules}
        return [source_text(script.text), is_starter, modules, script.is_imported, LINES_PER_FILE]

    reader = feature_reader("jailed.reader", own_files("jailed"))
    return read_features(scripts, reader, request_for, sandbox, progress)


def own_files(package: str) -> dict[str, Path]:
    """Lists the reader's files as those of a package in a jail, with what they import."""
    files = package_files(Path(__file__).with_name("jailed"), package)
    return files | {"core/uploads/import_paths.py": Path(core.uploads.import_paths.__file__)}
