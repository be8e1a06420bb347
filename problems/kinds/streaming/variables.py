"""Which environment variables a stage's `env` may set.

They are set inside the jail once Python has started, and never in place of the jail's own. So
none of those refused here could do harm. They are refused since they would not do what was meant.
"""

import re

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_OF_THE_JAIL = {"HOME", "LANG", "LANGUAGE", "LOGNAME", "PATH", "PWD", "TMPDIR", "TZ", "USER"}
_OF_PYTHON_AND_ITS_LIBRARIES = re.compile(
    r"(PYTHON|LD_|LC_|GLIBC_|MALLOC_|GCONV_|OMP_|OPENBLAS_|MKL_|NUMEXPR_|JOBLIB_|(JE_)?ARROW_).*"
    r"|MPLBACKEND"
)
_OF_THE_TASK = re.compile(
    r"map(reduce_map)?_input_(file|start|length)"
    r"|mapreduce_(task_(partition|ismap|attempt_id|id)|job_(id|maps|reduces))"
    r"|mapred_(task_(partition|is_map|id)|tip_id|job_id|map_tasks|reduce_tasks)"
)


def why_not_settable(name: str) -> str | None:
    """Says why `env` may not have this name, and what to do."""
    if not _NAME.fullmatch(name):
        return "a variable's name is letters, digits and _, and starts with no digit. Rename it."
    if name in _OF_THE_JAIL or _OF_PYTHON_AND_ITS_LIBRARIES.fullmatch(name):
        return "this variable would change the jail or how Python runs. Remove it, or rename it."
    if _OF_THE_TASK.fullmatch(name):
        return "Hadoop sets this variable for each task. Remove it, or rename it."
    return None
