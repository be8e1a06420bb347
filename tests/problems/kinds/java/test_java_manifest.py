"""The keys of a Java problem: their defaults, how they are filled in, and their faults."""

import random

import pytest

from problems.editor.field_types import COMMAND_LINE, VALUES
from problems.errors import ProblemError
from problems.kinds.program import Command
from problems.loader import load_folder, parse_manifest
from tests.support.java_uploads import java_class, main_class, pom
from tests.support.problems import write_files

SAMPLE = '[[dataset]]\nname = "sample"\ninput = "in.txt"\n'
TWO_INPUTS = '[[dataset]]\nname = "two"\ninput = { a = "in.txt", b = "in.txt" }\n'


def java_manifest(text):
    return parse_manifest(f'kind = "java"\ntitle = "T"\n{text}'.encode())


def faults_in(text):
    try:
        return list(java_manifest(text).faults())
    except ProblemError as error:
        return list(error.faults)


def test_every_key_of_the_program_is_optional():
    manifest = java_manifest(
        '[limits]\ncpu_seconds = 30\n[[dataset]]\nname = "a"\ninput.text = "a"'
    )
    assert list(manifest.faults()) == []
    command = manifest.program.command(manifest.dataset[0], {"text": "/a"}, "/out")
    assert command == Command(("/a", "/out"), "/out")
    assert (manifest.limits.memory_mb, manifest.rules.shebang) == (1024, "off")


def test_names_in_braces_are_filled_once():
    program = '[program]\nargs = ["{b}", "-Dk={k}", "{a}{2}", 7]\nanswer = "stdout"\n'
    manifest = java_manifest(f'{program}{TWO_INPUTS}values = {{ k = "{{a}}" }}')
    command = manifest.program.command(manifest.dataset[0], {"a": "/a", "b": "/b"}, "/out")
    assert command == Command(("/b", "-Dk={a}", "/a{2}", "7"), None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'program.args = ["{{inptu}}", "{{output}}"]\n{SAMPLE}', "Did you mean `input`?"),
        (f'program.answer = "{{output}}/{{k}}"\n{SAMPLE}', "program.answer: `{k}` is neither"),
        (
            f'program.args = ["{{k}}", "{{output}}"]\n{SAMPLE}values.k = 1\n{TWO_INPUTS}',
            "`{k}` has no value in `two`",
        ),
        (
            f'program.args = ["{{a}}", "{{output}}"]\n{SAMPLE}{TWO_INPUTS}',
            "not an input of `sample`",
        ),
        (TWO_INPUTS, 'Name each: `args = ["{a}", "{b}", "{output}"]`'),
        (f'program.args = ["{{input}}"]\n{SAMPLE}', "never tells the program that path"),
        (f'program.answer = "{{input}}"\n{SAMPLE}', "no program can write to an input"),
        (f'program.answer = "{{output}}/../a"\n{SAMPLE}', "without `..`"),
        (f"{SAMPLE}values.output = 1", "dataset[1].values: `output` also names"),
        ('program.main = "Top.java"', "program.main: should be the name of a class"),
        ('program.main = "-cp"', "program.main: should be the name of a class"),
        ('program.libraries = ["org.json:json"]', "libraries[1]: should be a Maven coordinate"),
        ('program.libraries = ["a:b:[1,2)"]', "should be a Maven coordinate"),
        ('program.libraries = ["a:b:1-SNAPSHOT"]', "a released version"),
        ('program.libraries = ["a:b:1", "a:b:2"]', "`a:b` is listed twice"),
        ('rules.forbid = ["Tree Map"]', 'a Java name such as "java.util"'),
        ('rules.imports = ["java util"]', 'a Java name such as "java.util"'),
        ('rules.shebang = "require"', "means nothing to Java"),
        ('rules.script."A.java".forbid = []', "students name their own Java files"),
        ('[[stage]]\nmapper = "m.py"', "stage: this is for streaming problems"),
        (f"{SAMPLE}args = {{}}", "dataset[1].args: this is for streaming problems"),
        ('main = "Top"', "put this under `[program]`"),
    ],
)
def test_each_mistake_is_one_fault_that_says_what_to_do(text, words):
    (fault,) = faults_in(text)
    assert words in fault


def test_a_program_without_its_kind_is_told_so():
    with pytest.raises(ProblemError, match='Add `kind = "java"`'):
        parse_manifest(b'title = "T"\n[program]\nmain = "Top"')


def test_a_solution_is_a_tree_that_is_read_as_an_upload_is(tmp_path):
    solution = {
        "pom.xml": pom("a.Top"),
        "src/a/Top.java": main_class("Top", "Pair", "a"),
        "src/a/Pair.java": java_class("Pair", package="a"),
        "src/a/Old.java": main_class("Old", package="a"),
    }
    files = {f"solutions/accepted/reference/{path}": code for path, code in solution.items()}
    files |= {"problem.toml": f'kind = "java"\ntitle = "T"\n{SAMPLE}', "in.txt": "a"}
    reference = load_folder(write_files(tmp_path, files)).reference
    assert sorted(reference) == ["META-INF/MANIFEST.MF", "Pair.java", "Top.java"]


def test_the_editor_reads_back_any_values_and_arguments_that_it_shows():
    assert VALUES.read('k = 10, city="New York"') == {"k": "10", "city": "New York"}
    chance = random.Random(1)
    for _ in range(1000):
        words = ["".join(chance.choices("a1 ,='\"\\{}#", k=chance.randint(0, 5))) for _ in "ab"]
        assert COMMAND_LINE.read(COMMAND_LINE.show(words)) == words
        values = dict(zip("ab", words, strict=True))
        assert VALUES.read(VALUES.show(values)) == values
