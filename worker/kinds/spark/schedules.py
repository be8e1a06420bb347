"""The ways in which a cluster may divide the same Spark program's data, and which are tried.

Only the number of partitions is varied, and only by settings that a cluster's admin or the size of
the data would decide. What a program sets for itself stands.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.jobs.limits import MB
from core.results.report import DatasetReport, Verdict
from core.results.verification import Remark
from problems.consistency import reference_lacks
from worker.grading.execution import Execution
from worker.grading.runner import Passes, Runner, Variation
from worker.grading.variations import reference_varies_too
from worker.grading.verify.gaps import is_float_error, widest_gap
from worker.kinds.spark.partition_advice import RULE, advice_for
from worker.kinds.spark.program_text import SparkText

Settings = tuple[tuple[str, str], ...]

CODE = "partition-dependent"
BLOCK_SIZE = "spark.hadoop.mapgrade.input.block.size"
"""What the jail gives as each file's block size, by which `textFile` cuts it."""
PIECES = 3
MORE_PIECES = 7
LEADING_LINES = 5
"""These stay in the first piece, since a program may skip a long heading in partition 0."""
_LARGEST_PIECE = 24 * MB
"""Below Hadoop's usual block, so that a large input is never cut less than it usually is."""

# Sampling, learning and estimating go by partition, even with a seed.
_GOES_BY_PARTITION = (
    r"(?i)\b(?:sample(?:By\w*)?|takeSample|randomSplit\w*|randn?|random|uniform|shuffle|tablesample"
    r"|\w{0,20}approx\w{0,20}|freqItems|summary)\s*\("
    r"|\bspark\.ml|\bpyspark\.ml|\bpyspark import .{0,200}\bml"
    r"|\brandom(?:\.| import\b| as\b)|\.Random\b"
)
_OWN_INPUT_FORMAT = r"(?i)hadoopFile|hadoopRDD|record\.delimiter|lineSep"
# Any of these calls may name a number of partitions, which later operations inherit.
_NAMES_A_COUNT = (
    r"\b(?:coalesce|repartition\w*|partitionBy|numPartitions|numSlices|\w+Partitioner)\b"
)
_ENDS_IN_A_NUMBER = r",\s*\d+\s*\)"


@dataclass(frozen=True)
class Schedule:
    """Spark settings for one run, and experiments from `sandbox/spark/experiments`."""

    settings: Settings = ()
    experiments: tuple[str, ...] = ()


def as_schedule(schedule: object) -> Schedule:
    """Narrows the schedule of a Spark execution or variation, where None is the usual one."""
    if schedule is None:
        return Schedule()
    assert isinstance(schedule, Schedule)
    return schedule


ONE_PARTITION = Schedule(
    (
        ("spark.default.parallelism", "1"),
        ("spark.sql.shuffle.partitions", "1"),
        ("spark.sql.files.maxPartitionNum", "1"),
        (BLOCK_SIZE, str(1024 * MB)),
    )
)


def variations(execution: Execution) -> list[Variation]:
    """Gives one variation with more partitions everywhere, since each run delays the verdict.

    It also fixes the default parallelism, without which each join in a loop adds partitions and
    tasks. That could upset a right program, so a failure counts only if it comes again under
    one of `fair_variations`.
    """
    if _is_spared(execution):
        return []
    settings = _cut_inputs(execution, PIECES) + _sql_shuffles(PIECES) + _parallelism(PIECES)
    return [_variation(settings, "the data is divided into more partitions")]


def fair_variations(execution: Execution, pieces: int = PIECES) -> list[Variation]:
    """Lists, the simplest first, the variations that no right program can tell from a cluster."""
    cut = _cut_inputs(execution, pieces)
    shuffles = _sql_shuffles(pieces)
    found = [_variation(shuffles, "a shuffle's rows are spread over several partitions")]
    if cut:
        found.insert(0, _variation(cut, "the input is read in more partitions"))
        found.append(_variation(cut + shuffles, "the data is divided into more partitions"))
    if not _may_name_a_count(SparkText(execution.files)):
        when = f"Spark's default parallelism is {pieces}"
        found.append(_variation(cut + shuffles + _parallelism(pieces), when))
    return found


def reference_variations(execution: Execution) -> list[Variation]:
    """Lists what only the reference meets, so that it cannot pass the one variation by luck."""
    if _is_spared(execution):
        return []
    found = [fair_variations(execution, MORE_PIECES)[-1]]
    if not _may_name_a_count(SparkText(execution.files)):
        found.append(_variation(ONE_PARTITION.settings, "all the data is in one partition"))
    return found


def simplest_failing(
    execution: Execution, failed: Sequence[Variation], passes: Passes, runner: Runner
) -> Variation | None:
    """Finds which partitions are the cause. A weakness of the reference does not count."""
    for variation in fair_variations(execution):
        if not passes(variation.schedule):
            if reference_varies_too(execution, runner, _for_a_reference):
                return None
            return replace(variation, rule=advice_for(SparkText(execution.files)))
    return None


def excuses(execution: Execution, report: DatasetReport) -> bool:
    """Whether a right program may fail so on other partitions: at a limit, or in a last digit.

    The reference is not excused a digit, so that verifying asks for a tolerance.
    """
    if report.verdict not in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
        return True
    if report.diff is None or execution.files == execution.problem.reference:
        return False
    gap = widest_gap(report.diff)
    is_a_rounded_tie = gap is not None and gap < 1 and gap.as_tuple().digits == (1,)
    return is_a_rounded_tie or is_float_error(report.diff)


def reference_faults(execution: Execution, passes: Passes) -> Iterator[Remark]:
    """Warns of a reference that samples or learns, and whose answer does go by its partitions."""
    is_varied = execution.is_small and execution.problem.manifest.vary_schedules
    if not is_varied or not may_go_by_partition(execution):
        return
    variation = fair_variations(execution)[-1]
    if not passes(variation.schedule):
        yield Remark(
            severity="note",
            message=(
                f"{execution.dataset.name}: the reference samples, learns or estimates, and gives "
                f"another answer when {variation.when}. A right solution that divides its data "
                "otherwise will fail, even with the same seed."
            ),
            advice=("Use a checker or a tolerance, or say in the statement how to read the data.",),
        )


def may_go_by_partition(execution: Execution) -> bool:
    """Whether the program uses something whose result rightly depends on the partitions."""
    return SparkText(execution.files).mentions(_GOES_BY_PARTITION)


def _is_spared(execution: Execution) -> bool:
    """Whether the program may go by partition, and the problem leaves room for that.

    Where the reference does no such thing and every digit counts, there is one right answer, and a
    `sample` that is left over from debugging excuses no other.
    """
    if not may_go_by_partition(execution):
        return False
    problem = execution.problem
    compare = problem.manifest.compare
    # A student's copy has no reference to go by.
    if compare.checker or compare.tolerance or reference_lacks(problem):
        return True
    return SparkText(problem.reference).mentions(_GOES_BY_PARTITION)


def _for_a_reference(execution: Execution) -> list[Variation]:
    return [fair_variations(execution)[-1], *reference_variations(execution)]


def _cut_inputs(execution: Execution, pieces: int) -> Settings:
    """Gives the settings that cut the largest input into pieces, unless the program could object.

    Smaller files, such as a table of names or a short result that is read back, stay as they are.
    """
    text = SparkText(execution.files)
    if text.mentions(_OWN_INPUT_FORMAT):
        return ()
    size = str(_piece_size(execution, pieces))
    settings: Settings = (
        ("spark.sql.files.maxPartitionBytes", size),
        ("spark.sql.files.maxPartitionNum", str(2 * pieces)),
    )
    if all(count == 1 for count in text.argument_counts("textFile")):
        settings += ((BLOCK_SIZE, size),)
    return settings


def _piece_size(execution: Execution, pieces: int) -> int:
    """Gives a size with which the last piece is half as long as the others."""
    problem = execution.problem
    sides = problem.manifest.side_files_of(execution.dataset).values()
    sizes = [each.unpacked_size(pieces * _LARGEST_PIECE) for each in execution.inputs.values()]
    sizes += [problem.files[path].stat().st_size for path in sides]
    piece = int(max(sizes, default=0) / (pieces - 0.5)) + 1
    for each in execution.inputs.values():
        with each.files[0].path.open("rb") as file:
            start = file.read(MB).splitlines(keepends=True)
        piece = max(piece, sum(map(len, islice(start, LEADING_LINES))))
    return min(piece, _LARGEST_PIECE)


def _sql_shuffles(pieces: int) -> Settings:
    """Keeps Spark SQL from merging small partitions into one, as it cannot on real data."""
    return (
        ("spark.sql.shuffle.partitions", str(pieces)),
        ("spark.sql.adaptive.coalescePartitions.minPartitionSize", "1"),
        ("spark.sql.adaptive.coalescePartitions.minPartitionNum", str(2 * pieces)),
    )


def _parallelism(pieces: int) -> Settings:
    return (("spark.default.parallelism", str(pieces)),)


def _may_name_a_count(text: SparkText) -> bool:
    if text.mentions(_NAMES_A_COUNT) or text.mentions(_ENDS_IN_A_NUMBER):
        return True
    return any(count > 1 for count in text.argument_counts("textFile|parallelize|makeRDD"))


def _variation(settings: Settings, when: str) -> Variation:
    return Variation(Schedule(settings), CODE, when, RULE)
