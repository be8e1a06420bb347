"""Makes a problem's packages importable, and keeps them from starting threads of their own."""

import sys

from sandbox.jail.inside.patching import after_import, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def allow_packages(folders: "list[str]") -> None:
    """Puts the packages after the standard library, as `site` would."""
    sys.path += folders
    after_import("matplotlib", _list_fonts_without_a_timer)
    after_import("pyarrow.lib", _tell_arrow_that_there_are_no_threads)
    after_import("pyarrow.pandas_compat", _make_frames_on_this_thread)
    after_import("pyarrow.acero", _group_and_join_on_this_thread)
    after_import("pyarrow.dataset", _refuse_datasets)


def _list_fonts_without_a_timer(_: object) -> None:
    """Skips the timer by which matplotlib warns that listing the fonts takes long."""
    timer_class = __import__("threading").Timer
    start = timer_class.start

    def start_if_wanted(timer: "Any") -> None:
        if getattr(timer.function, "__module__", "") != "matplotlib.font_manager":
            start(timer)

    timer_class.start = start_if_wanted


def _tell_arrow_that_there_are_no_threads(lib: "Any") -> None:
    """Uses the switch that pyarrow has for browsers, where there are none either."""
    lib.is_threading_enabled = lambda: False


def _make_frames_on_this_thread(pandas_compat: object) -> None:
    def convert(original: "Any", /, options: "Any", *args: object, **others: object) -> object:
        return original({**options, "use_threads": False}, *args, **others)

    if hasattr(pandas_compat, "table_to_dataframe"):
        wrap(pandas_compat, "table_to_dataframe", convert)


def _group_and_join_on_this_thread(acero: object) -> None:
    def run(original: "Any", /, *args: object, **options: object) -> object:
        return original(*args, **{**options, "use_threads": False})

    for name in ("_group_by", "_perform_join"):
        if hasattr(acero, name):
            wrap(acero, name, run)


def _refuse_datasets(_: object) -> None:
    """Fails the import, since a scan would wait for ever. A Parquet file is then read directly."""
    raise ImportError("`pyarrow.dataset` needs threads, which scripts may not start here.")
