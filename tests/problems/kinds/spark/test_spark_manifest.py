"""The keys of a Spark problem: their defaults, their faults, and what its page says of them."""

import pytest

from core.uploads.submitted import main_script
from problems.errors import ProblemError
from problems.loader import load_folder, parse_manifest
from sandbox.spark.settings import PARALLELISM, SHUFFLE_PARTITIONS
from tests.support.notebooks import notebook
from tests.support.problems import write_files
from tests.support.spark_uploads import pyspark, scala_main

HEAD = 'kind = "spark"\ntitle = "T"\n'
SAMPLE = '[[dataset]]\nname = "sample"\ninput = "in.txt"\n'


def spark_manifest(text=""):
    return parse_manifest(f"{HEAD}{text}\n{SAMPLE}".encode())


def facts_of(text=""):
    return {fact.heading: fact.text for fact in spark_manifest(text).describe_job().facts}


def test_the_defaults_take_any_language_and_any_order():
    manifest = spark_manifest()
    assert [*manifest.faults(), *manifest.notes()] == []
    assert manifest.upload_rules.language.name == "Python, Scala or Java"
    assert (manifest.rules.shebang, manifest.rules.line_endings) == ("off", "off")
    assert {manifest.row_order_in(parts).kind for parts in (1, 4)} == {"any"}
    assert spark_manifest('compare.order = "exact"').row_order_in(4).kind == "exact"


def test_keys_are_read_as_people_write_them():
    manifest = spark_manifest(
        'program = { languages = ["Scala", "PySpark"], format = "CSV" }\n'
        'rules.forbid = ["collect()", "pyspark.ml.*", "org.apache.spark.sql._"]'
    )
    assert manifest.upload_rules.language.name == "Python or Scala"
    assert manifest.rules.forbid == ("collect", "pyspark.ml", "org.apache.spark.sql")
    assert spark_manifest('program.languages = "java"').program.languages == ("java",)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('program.languages = ["r"]', "languages[1]: should be 'python', 'scala' or 'java'"),
        ("program.languages = []", "program.languages: should be something, not empty"),
        ('languages = ["python"]', "languages: put this under `[program]`"),
        ('program.main = "src/job.py"', "should be the name of a script or an object"),
        ('program.args = ["{input}"]', "never tells the program that path"),
        ('program = { answer = "stdout", format = "parquet" }', "Parquet cannot be printed"),
        ('program.libraries = ["a:b:1", "a:b:2"]', "`a:b` is listed twice"),
        ('program.libraries = ["a:csv_2.11:1"]', "ends in `_2.13`"),
        ('program.libraries = ["org.apache.spark:spark-sql_2.12:3.5.0"]', "Spark's version"),
        ('python = "3.10"', "python: Spark runs on Python 3.11, "),
        ('rules.shebang = "require"', "this means nothing to Spark sources"),
        ('rules.script."a.py".forbid = []', "students name their own Spark files"),
        ('rules.forbid = ["a b"]', 'a name such as "collect"'),
        ("limits.memory_mb = 256", "limits.memory_mb: should be greater than or equal to"),
        ('[[stage]]\nmapper = "m.py"', "A Spark program builds its own jobs"),
    ],
)
def test_a_fault_names_its_key_and_what_to_do(text, words):
    try:
        faults = list(spark_manifest(text).faults())
    except ProblemError as error:
        faults = list(error.faults)
    assert len(faults) == 1
    assert words in faults[0]


def test_json_rows_that_are_compared_as_text_get_a_note():
    (note,) = spark_manifest('program.format = "parquet"').notes()
    assert not note.is_fault
    assert not list(spark_manifest('program.format = "json"\ncompare.format = "json"').notes())


def test_the_command_follows_the_keys():
    assert "ansi.enabled=false program.py {input} {output}`" in facts_of()["Command"]
    facts = facts_of(
        '[program]\nlanguages = ["scala"]\nmain = "films.Top"\nansi = true\nlibraries = ["a:b:1"]'
    )
    assert "=true --packages a:b:1 --class films.Top program.jar {input}" in facts["Command"]
    assert facts["Arguments"].startswith("`args[0]` is `{input}`")
    assert "numpy" not in facts["Libraries"]


def test_the_command_has_the_settings_that_programs_are_graded_with():
    command = facts_of()["Command"]
    assert f'--master "local[{PARALLELISM}]" ' in command
    assert f"spark.sql.shuffle.partitions={SHUFFLE_PARTITIONS} " in command


def test_a_forbidden_word_that_bans_more_than_itself_is_explained():
    assert "Not allowed" not in facts_of('rules.forbid = ["sorted"]')
    assert "toLocalIterator" in facts_of('rules.forbid = ["sorted", "collect"]')["Not allowed"]


def test_a_solutions_folder_is_read_as_an_upload_is(tmp_path):
    work = notebook("import helpers\nspark.range(1)")
    files = {
        "problem.toml": HEAD + SAMPLE,
        "in.txt": "a\n",
        "solutions/accepted/reference/work.ipynb": work,
        "solutions/accepted/reference/helpers.py": "",
        "solutions/accepted/reference/.ipynb_checkpoints/work-checkpoint.ipynb": notebook("sc.x"),
        "solutions/accepted/scala/src/Top.scala": scala_main("Top"),
        "solutions/accepted/two/a.py": pyspark("a"),
        "solutions/accepted/two/b.py": pyspark("b"),
    }
    reference, scala, two = load_folder(write_files(tmp_path, files)).solutions()
    assert sorted(reference.scripts) == ["helpers.py", "work.ipynb"]
    assert list(scala.scripts) == ["Top.scala"]
    assert (main_script(two.scripts, None), main_script(two.scripts, "b")) == (None, "b.py")
