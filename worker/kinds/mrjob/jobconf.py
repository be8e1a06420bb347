"""Reads a step's `jobconf` as Hadoop Streaming would, and refuses what our engines cannot do."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from core.jobs.keys import KeyRules, Separator
from sandbox.streaming.splits import HDFS_BLOCK
from worker.kinds.mrjob.description import Step
from worker.kinds.mrjob.refusals import RefusedJobError, code

MOST_TASKS_OF_A_PHASE = 32
USUAL_MAPS = 2

_SORT = "mapreduce.partition.keycomparator.options"
_PARTITION = "mapreduce.partition.keypartitioner.options"
_COMPARATOR = "mapreduce.job.output.key.comparator.class"
_REDUCERS = "mapreduce.job.reduces"
_KEY_RULES = {
    "separator": "stream.map.output.field.separator",
    "between_fields": "mapreduce.map.output.key.field.separator",
    "key_fields": "stream.num.map.output.key.fields",
    "reducer_input_separator": "stream.reduce.input.field.separator",
    "reducer_separator": "stream.reduce.output.field.separator",
    "reducer_key_fields": "stream.num.reduce.output.key.fields",
    "output_separator": "mapreduce.output.textoutputformat.separator",
}
# These change what a task reads or writes. Any other setting tunes a cluster, or is the job's own.
_NOT_HONOURED = re.compile(
    r"stream\.(map|reduce)\.(input|output)(\.ignoreKey|\.(reader|writer)\.class)?"
    r"|stream\.non\.zero\.exit\.is\.failure|stream\.recordreader\.class"
    r"|textinputformat\.record\.delimiter"
    r"|mapred\.(input|output)\.format\.class|mapred\.combiner\.class"
    r"|mapreduce\.job\.(output|combiner)\.group\.comparator\.class"
)
_LIBRARY = r"org\.apache\.hadoop\.(mapred\.lib|mapreduce\.lib\.partition)\."


class StepKeys(KeyRules):
    """Rules for keys in which, as in Hadoop, a key's fields have a separator of their own."""

    between_fields: Separator = "\t"

    @property
    def field_separator(self) -> str:
        return self.between_fields


def keys_of(step: Step, partitioner: str | None) -> StepKeys:
    """Gives the rules by which a step cuts, sorts and partitions its keys."""
    settings = step.jobconf
    for name in filter(_NOT_HONOURED.fullmatch, settings):
        raise RefusedJobError(f"The setting {code(name)} cannot be honoured here. Take it out.")
    rules: dict[str, object] = {
        rule: settings[name] for rule, name in _KEY_RULES.items() if name in settings
    }
    rules |= {"sort": _sort(settings), "partition": _partition(settings, partitioner)}
    try:
        return StepKeys.model_validate(rules)
    except ValidationError as error:
        first = error.errors()[0]
        rule = str(first["loc"][0]) if first["loc"] else "between_fields"
        name = (_KEY_RULES | {"sort": _SORT, "partition": _PARTITION})[rule]
        wanted = first["msg"].removeprefix("Value error, ") if first["loc"] else "one character"
        raise RefusedJobError(
            f"`{name}` cannot be {code(str(rules[rule]))} here. It takes: {wanted}."
        ) from None


def reducers_of(step: Step) -> int:
    """Gives the number of reducers. A setting holds even for a step that has no reducer."""
    return min(_asked_reducers(step), MOST_TASKS_OF_A_PHASE)


def maps_of(step: Step) -> int:
    """Gives the number of splits to aim for. With 1, each file is read in one piece."""
    least_bytes = _number(step, "mapreduce.input.fileinputformat.split.minsize", 0)
    if step.is_raw or least_bytes >= HDFS_BLOCK:
        return 1
    return max(1, min(_number(step, "mapreduce.job.maps", USUAL_MAPS), MOST_TASKS_OF_A_PHASE))


def variables_of(step: Step) -> dict[str, str]:
    """Gives the environment variables by which a task sees its settings, under all their names."""
    names = {name: name for name in step.jobconf} | step.aliases
    return {
        re.sub(r"[^A-Za-z0-9]", "_", alias): step.jobconf[name]
        for alias, name in names.items()
        if alias and name in step.jobconf
    }


def surprises_in(step: Step) -> Iterator[str]:
    """Finds settings whose effect is hardly what their author meant."""
    asked = _asked_reducers(step)
    if asked > MOST_TASKS_OF_A_PHASE:
        yield f"It asks for {asked:,} reducers, and gets {MOST_TASKS_OF_A_PHASE}, the most here."
    if _SORT in step.jobconf and _COMPARATOR not in step.jobconf:
        yield f"Hadoop ignores `{_SORT}` unless `{_COMPARATOR}` names `KeyFieldBasedComparator`."
    if not asked and "reducer" in step.phases:
        yield f"`{_REDUCERS}` is 0, so Hadoop does not run its reducer."
    elif not asked and "combiner" in step.phases:
        yield "It has no reducer, so Hadoop does not run its combiner."


def _asked_reducers(step: Step) -> int:
    return _number(step, _REDUCERS, 1 if "reducer" in step.phases else 0)


def _number(step: Step, name: str, default: int) -> int:
    text = step.jobconf.get(name, str(default)).strip()
    if not re.fullmatch(r"\+?[0-9]{1,19}", text):
        raise RefusedJobError(f"`{name}` is {code(text)}, and must be a whole number.")
    return int(text)


def _sort(settings: dict[str, str]) -> str | None:
    comparator = settings.get(_COMPARATOR, "").strip()
    if comparator in ("", "org.apache.hadoop.io.Text$Comparator"):
        return None
    if not re.fullmatch(f"{_LIBRARY}KeyFieldBasedComparator", comparator):
        raise _no_such_class(comparator, "KeyFieldBasedComparator")
    return _options(settings.get(_SORT, "")) or None


def _partition(settings: dict[str, str], partitioner: str | None) -> str | None:
    by_setting = settings.get("mapred.partitioner.class")
    name = (
        partitioner or by_setting or settings.get("mapreduce.job.partitioner.class", "")
    ).strip()
    if not name or re.fullmatch(f"{_LIBRARY}HashPartitioner", name):
        return None
    if not re.fullmatch(f"{_LIBRARY}KeyFieldBasedPartitioner", name):
        raise _no_such_class(name, "KeyFieldBasedPartitioner")
    if fields := settings.get("num.key.fields.for.partition"):
        return f"-k1,{fields.strip()}"
    return _options(settings.get(_PARTITION, "")) or "-k1"


def _options(text: str) -> str:
    """Drops the words that Hadoop passes over in key options, such as `k1,1` without its dash."""
    words = re.sub(r"-k\s+", "-k", text).split()
    return " ".join(word for word in words if word.startswith("-k") or word in ("-n", "-r", "-nr"))


def _no_such_class(name: str, instead: str) -> RefusedJobError:
    return RefusedJobError(
        f"The Java class {code(name)} is not available here. "
        f"Use `org.apache.hadoop.mapred.lib.{instead}`, or none."
    )
