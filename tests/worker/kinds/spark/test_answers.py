"""Reads what real Spark writes, in every form, and then layouts that are made to mislead."""

import gzip
import json
import os
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.jobs.limits import Limits
from core.settings import Settings
from sandbox.jail.program import Ending
from sandbox.program_jail.scratch import Scratch, TooLargeError
from sandbox.runtimes.packages.included import included_packages
from sandbox.runtimes.spark import spark_interpreter
from sandbox.spark.reply import Write
from tests.support.problems import write_files
from tests.support.slow import slow
from tests.support.spark_runs import notebook, pyspark
from worker.kinds.spark.answer.taking import AnswerReader, CsvStyle, UnfitAnswerError
from worker.languages.python.language import PYTHON

HEADER = CsvStyle(has_header=True)
# Each form goes to a folder that is named as `partitionBy` would, so that one run reads them all.
EVERY_FORM = """
    rows = spark.createDataFrame([("fig", 2), ("pear", 10), ("plum", 2)], "item string, n int")
    rows = rows.repartition(5).cache()
    for codec in ("none", "gzip", "bzip2", "deflate", "snappy", "lz4"):
        rows.write.csv(f"{out}/form=csv-{codec}", header=True, compression=codec)
    rows.write.partitionBy("n").json(f"{out}/form=json")
    rows.write.partitionBy("n").parquet(f"{out}/form=parquet")
    words = sc.parallelize(["fig", "x" * 600_000], 3)
    for codec in ("Gzip", "Snappy", "Lz4"):
        words.saveAsTextFile(f"{out}/form={codec}", f"org.apache.hadoop.io.compress.{codec}Codec")
    """
EVERY_TYPE = """
    row = spark.sql('''select "é\\\\n" text, 7L long, 0.1d double, 4.12f float, 1.50 decimal,
        date '2020-02-29' day, timestamp '2020-02-29 01:02:03.004' moment, double('nan') nan,
        array(1, null) list, map('k', 0.1f) map, named_struct('a', 1, 'b', int(null)) struct,
        binary('hi') bytes, true flag, int(null) nothing''')
    row.write.json(out)
    row.write.parquet(out, mode="append")
    """


def rows_of(outcome):
    return outcome.output.read_text().splitlines()


def test_every_form_gives_the_same_rows(shared_spark):
    rows = rows_of(shared_spark.run(pyspark(EVERY_FORM)))
    items = [("fig", 2), ("pear", 10), ("plum", 2)]
    expected = ["item,n,form"]
    for codec in ("none", "gzip", "bzip2", "deflate", "snappy", "lz4"):
        expected += [f"{item},{n},csv-{codec}" for item, n in items]
    for form in ("json", "parquet"):
        expected += [f'{{"item":"{item}","form":"{form}","n":{n}}}' for item, n in items]
    for codec in ("Gzip", "Snappy", "Lz4"):
        expected += [f"fig\t{codec}", f"{'x' * 600_000}\t{codec}"]
    assert sorted(rows) == sorted(expected)


def test_parquet_reads_as_sparks_own_json(shared_spark):
    as_json, as_parquet = rows_of(shared_spark.run(pyspark(EVERY_TYPE)))
    assert as_parquet == as_json
    assert json.loads(as_json)["float"] == 4.12


def test_a_sorted_answer_stays_sorted_and_a_repeated_row_is_no_header(shared_spark):
    body = """
        spark.range(30).repartitionByRange(12, "id").sortWithinPartitions("id").write.csv(out)
        spark.range(2, numPartitions=2).select(F.lit("same")).write.csv(out, mode="append")
        """
    assert rows_of(shared_spark.run(pyspark(body))) == [*map(str, range(30)), "same", "same"]


@slow
def test_a_partition_column_gets_the_separator_of_the_others(shared_spark):
    body = r"sales().where('amount = 7').write.partitionBy('city').csv(out, sep='\\t', header=True)"
    assert rows_of(shared_spark.run(pyspark(body))) == ["item\tamount\tcity", "fig\t7\tVarne"]


@slow
def test_a_notebooks_rounding_can_be_nudged_in_its_tasks(shared_spark):
    cell = (
        "import sys\nsc.parallelize([0.125]).map(lambda x: f'{x:.2f}').saveAsTextFile(sys.argv[2])"
    )
    nudged = [PYTHON.with_rounding_nudged(notebook(cell), direction) for direction in (1, -1)]
    assert [rows_of(shared_spark.run(files)) for files in nudged] == [["0.13"], ["0.12"]]


def test_a_streams_sink_gives_only_what_it_committed(shared_spark):
    body = """
        import os
        rows = spark.readStream.text(os.path.dirname(source)).where("value like 'V%'")
        sink = rows.writeStream.trigger(availableNow=True).option("checkpointLocation", "state")
        sink.start(out, "text").awaitTermination()
        open(f"{out}/part-00000-cut-off.txt", "w").write("half a batch")
        """
    assert rows_of(shared_spark.run(pyspark(body))) == ["Varne,fig,7"]


class Answers:
    """Reads folders that a test has laid out, as it would a jail's."""

    def __init__(self, engine, folder):
        python = spark_interpreter()
        packages = included_packages(Settings().cache, python)
        self.reader = AnswerReader(engine, python, packages, Limits(output_mb=1))
        self.folder = folder

    @contextmanager
    def laid_out(self, files):
        root = write_files(Path(mkdtemp(dir=self.folder)), files)
        descriptor = os.open(root, os.O_RDONLY)
        try:
            yield root, Scratch(descriptor)
        finally:
            os.close(descriptor)

    def take(self, scratch, style=None, **changes):
        reader = replace(self.reader, **changes)
        output = reader.take(scratch, "/out", style or CsvStyle(), Path(mkdtemp(dir=self.folder)))
        return output and output.path.read_text().splitlines()

    def read(self, files, style=None, **changes):
        with self.laid_out(files) as (_, scratch):
            return self.take(scratch, style, **changes)


@pytest.fixture
def answers(local, tmp_path):
    return Answers(local, tmp_path)


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"out": "a\nb"}, ["a", "b"]),
        ({"out": ""}, []),
        ({"out/result.txt": "a"}, ["a"]),
        ({"out/part-0": "a", "out/part-1": "b", "out/.part-0.crc": "x"}, ["a", "b"]),
        ({"out/part-100000": "b", "out/part-99999": "a"}, ["a", "b"]),
        ({"out/_SUCCESS": "", "out/part-0": "", "out/_temporary/part-1": "x"}, []),
        ({"out/deeper/part-0": "a", "out/deeper/_SUCCESS": ""}, None),
        ({"elsewhere": "a"}, None),
        ({"out/part-0": "PAR1\t3", "out/part-1": "PAR1\t3"}, ["PAR1\t3", "PAR1\t3"]),
        ({"out/part-0.csv": "h\n1", "out/part-1.csv": "h\n2"}, ["h", "1", "2"]),
        ({"out/part-0.csv": "h\n1", "out/part-1.csv": "h", "out/part-2.csv": "2"}, list("h1h2")),
        ({"out/m=10/part-0.csv": "b", "out/m=2/part-0.csv": "a"}, ["a,2", "b,10"]),
        ({"out/_c0=a%2C%22b/part-0.csv": "1"}, ['1,"a,\\"b"']),
        ({"out/k=__HIVE_DEFAULT_PARTITION__/z=007/part-0.json": "{}"}, ['{"z":"007"}']),
    ],
)
def test_a_layout_is_read_as_spark_would(answers, files, rows):
    assert answers.read(files) == rows


@settings(max_examples=12)
@given(
    st.lists(st.lists(st.sampled_from(["a,1", "b,2", "k,n"]), max_size=3), min_size=1),
    st.booleans(),
)
def test_the_rows_do_not_depend_on_how_they_are_cut_into_parts(answers, parts, is_packed):
    files = {}
    for number, rows in enumerate(parts):
        content = "".join(f"{row}\n" for row in ["k,n", *rows]).encode()
        name = f"out/part-{number:05}.csv"
        files |= {f"{name}.gz": gzip.compress(content)} if is_packed else {name: content}
    assert answers.read(files, HEADER) == ["k,n", *(row for rows in parts for row in rows)]


def test_thousands_of_parts_are_one_answer(answers):
    files = {f"out/k={n % 50}/part-{n:05}.csv": f"n\n{n}\n" for n in range(2500)}
    header, *rows = answers.read(files, HEADER)
    assert (header, sorted(rows)) == ("n,k", sorted(f"{n},{n % 50}" for n in range(2500)))


@pytest.mark.parametrize(
    ("files", "asked", "words"),
    [
        ({"out/part-0.gz": "plain"}, "auto", "`/out/part-0.gz` cannot be read"),
        (
            {"out/part-0": "a", "out/part-1.parquet": "PAR1?PAR1"},
            "auto",
            "1.parquet` cannot be read",
        ),
        ({"out/part-0.snappy": b"\xff" * 12}, "auto", "cannot be read"),
        ({"out/part-0.parquet": "PAR1?PAR1"}, "csv", "This problem asks for CSV: use `write.csv`."),
        ({"out/part-0.json": "{}"}, "parquet", "`/out/` is not Parquet"),
        ({"out/part-0.zstd.orc": "ORC"}, "auto", "has an ORC file"),
        ({"out/part-0": b"SEQ\x06"}, "text", "has a sequence file. Write text."),
    ],
)
def test_an_unfit_answer_is_refused_in_plain_words(answers, files, asked, words):
    with pytest.raises(UnfitAnswerError) as refusal:
        answers.read(files, format=asked)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    "files",
    [
        {"out/part-0.gz": gzip.compress(b"0123456789abcdefghij\n" * 500_000)},
        {f"out/k={'v' * 200}/part-0": "a\n" * 50_000},
        {"out/part-0": "a" * 600_000, "out/part-1": "b" * 600_000},
    ],
    ids=["packed", "long folder", "plain"],
)
def test_the_limit_on_output_holds_for_the_rows_as_they_are_compared(answers, files):
    with pytest.raises(TooLargeError) as error:
        answers.read(files)
    assert error.value.ending is Ending.OUTPUT


def test_no_link_is_followed(answers):
    with answers.laid_out({"out/part-0": "own", "other/part-0": "secret"}) as (root, scratch):
        (root / "out/part-1").symlink_to(root / "other/part-0")
        (root / "out/k=v").symlink_to(root / "other")
        assert answers.take(scratch) == ["own"]


@pytest.mark.parametrize(
    ("writes", "has_header"),
    [
        ([("/out", True), ("/out", False)], False),  # overwritten
        ([("/out", True), ("/output", False)], True),
        ([("/moved", False)], False),
        ([("/moved", True), ("/other", False)], None),
        ([], None),
    ],
)
def test_a_header_is_guessed_only_where_the_writes_do_not_tell(writes, has_header):
    made = [Write(path, "csv", header, ",") for path, header in writes]
    assert CsvStyle.of(made, "/out").has_header is has_header
