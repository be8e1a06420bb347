"""The editor's fields that let students shape a pipeline."""

from problems.editor.field_types import ARGUMENTS, NAMES, NUMBER, SEPARATOR, SWITCH, VALUES
from problems.editor.fields import Field, FieldGroup
from problems.editor.kind_fields import Fold
from problems.kinds.streaming.own_pipeline.allowance import USUAL_CPU_FACTOR, OwnPipeline
from problems.kinds.streaming.stage import Chain

_CHAIN = FieldGroup(
    "",
    (
        Field(
            "chain",
            "Run as many jobs as a student hands in",
            SWITCH,
            False,
            "Write # for the job’s number in the scripts’ names: map#.py, reduce#.py.",
        ),
        Field("chain.first", "Lowest number", NUMBER, Chain().first),
        Field("chain.most", "Jobs, at most", NUMBER, Chain().most),
        Field(
            "optional",
            "Scripts that may be left out",
            NAMES,
            hint="The combiner or the reducer. This needs no chain.",
        ),
    ),
)
_LAST_JOB = FieldGroup(
    "Where a chain’s last job differs",
    (
        Field("chain.last.reducers", "Last job’s reducers", NUMBER),
        Field("chain.last.maps", "Last job’s splits", NUMBER),
        Field("chain.last.separator", "Last job’s field separator", SEPARATOR),
        Field("chain.last.key_fields", "Last job’s fields in the key", NUMBER),
        Field("chain.last.partition", "Last job’s partitioning", hint="For example -k1,1"),
        Field("chain.last.sort", "Last job’s sorting", hint="For example -k1,1 -k2,2nr"),
        Field("chain.last.reducer_input_separator", "Last reducer’s input separator", SEPARATOR),
        Field("chain.last.reducer_separator", "Last reducer’s output separator", SEPARATOR),
        Field("chain.last.reducer_key_fields", "Fields in the last reducer’s key", NUMBER),
        Field("chain.last.output_separator", "Separator in the last part files", SEPARATOR),
        Field("chain.last.env", "Last job’s variables", VALUES),
        Field("chain.last.args", "Last job’s arguments", ARGUMENTS, is_wide=True),
    ),
)
CHAIN_FOLD = Fold("A chain of jobs, and optional scripts", [_CHAIN, _LAST_JOB])

OWN_PIPELINE = FieldGroup(
    "Students’ own pipelines",
    (
        Field(
            "own_pipeline",
            "Students may hand in a pipeline.toml",
            SWITCH,
            False,
            "Its stages take the place of yours, but for those with a supplied script. "
            "These limits are for one dataset.",
        ),
        Field("own_pipeline.stages", "Their stages, at most", NUMBER, OwnPipeline().stages),
        Field("own_pipeline.jobs", "Their jobs, counting rounds", NUMBER, OwnPipeline().jobs),
        Field("own_pipeline.tasks", "Their tasks, at most", NUMBER, OwnPipeline().tasks),
        Field(
            "own_pipeline.cpu_seconds",
            "CPU seconds in all",
            NUMBER,
            hint=f"Empty: {USUAL_CPU_FACTOR} times those of one task.",
        ),
    ),
)
