"""A Spark problem's Maven libraries reach the driver and the tasks, in every language."""

import pytest

from core.settings import Settings
from tests.support.maven_repository import use_own_repository
from tests.support.slow import slow
from tests.support.spark_jvm_cases import Cases
from tests.support.stock_hadoop import stock_compile
from tests.support.zips import zipped
from worker.libraries import jars

CLASSES = {
    "words.Greeting": 'public static String text() { return "hello"; }',
    # Spark has a class of each of these names.
    "org.json.JSONObject": 'public static String text() { return "json"; }',
    "org.apache.commons.lang3.StringUtils": "",
}
PROGRAMS = {
    "Greet.scala": """object Greet extends App {
        val sc = new org.apache.spark.SparkContext()
        val inTask = sc.range(0, 1).map(_ => words.Greeting.text() + org.json.JSONObject.text())
        println(org.apache.commons.lang3.StringUtils.upperCase(inTask.first))
    }""",
    "Greet.java": """class Greet { public static void main(String[] args) {
        String inTask = new org.apache.spark.api.java.JavaSparkContext()
            .parallelize(java.util.List.of(1))
            .map(n -> words.Greeting.text() + org.json.JSONObject.text()).first();
        System.out.println(org.apache.commons.lang3.StringUtils.upperCase(inTask));
    } }""",
    "greet.py": """from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
in_driver = spark._jvm.words.Greeting.text()
in_task = spark.range(1).selectExpr("reflect('words.Greeting', 'text')").first()[0]
print("HELLOJSON" if in_driver == in_task == "hello" else "")
""",
}


@pytest.fixture
def library(tmp_path, monkeypatch):
    sources = {}
    for full_name, body in CLASSES.items():
        package, _, name = full_name.rpartition(".")
        sources[f"{name}.java"] = f"package {package}; public class {name} {{ {body} }}".encode()
    (tmp_path / "library").mkdir()
    classes = stock_compile(sources, tmp_path / "library")
    files = {str(each.relative_to(classes)): each.read_bytes() for each in classes.rglob("*.class")}
    monkeypatch.setenv("MAPGRADE_CACHE", str(Settings().cache))  # as HOME changes
    monkeypatch.setattr(jars, "_cache_folder", lambda sort, _: tmp_path / "libraries" / sort)
    use_own_repository(tmp_path, monkeypatch).publish("x.y:words:1", jar=zipped(files))
    return "x.y:words:1"


@slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_library_is_there_and_leaves_sparks_own_classes_alone(name, library, tmp_path, local):
    program = Cases(tmp_path, local, {name: PROGRAMS[name].encode()}, f'libraries = ["{library}"]')
    assert program.printed("none") == "HELLOJSON\n"
