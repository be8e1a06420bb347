"""A student's `pipeline.toml`: how it is read, what it may reach, and how much it may ask for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.pipelines import OWN, manifest_with
from tests.support.problems import SAMPLE

JOB = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\n'
TWO_JOBS = f'# Café\n{JOB}\n{JOB}key_fields = 2\nsort = "-k2,2nr"\n'
GUARDED = """
    side_files = ["stop.txt"]
    [own_pipeline]
    [[stage]]
    mapper = { text = "mapper.py" }
    args = { "mapper.py" = ["{k}"] }
    [[stage]]
    mapper = { 1 = "score.py", truth = "score.py" }
    args = { "score.py" = ["{answer}"] }
    supplied = true
    [[dataset]]
    name = "MARKER-name"
    input = { text = "a", truth = "b", MARKER-input = "c" }
    values = { k = "3", answer = "MARKER-value" }
    side_files = ["MARKER-file"]
"""
GUARDED_SAMPLE = SAMPLE.replace('"in.txt"', '{ text = "a", truth = "b" }')


def plan_of(text, tables=OWN, datasets=SAMPLE):
    manifest = manifest_with(tables, datasets)
    assert not list(manifest.faults())
    content = text.encode() if isinstance(text, str) else text
    files = {"m.py": b"", "r.py": b"", "lib/util.py": b"", "pipeline.toml": content}
    return manifest.plan_for(files)


def only_error(plan):
    (finding,) = plan.findings
    assert finding.blocks
    return finding.placed_message


@pytest.mark.parametrize(
    "content",
    [
        TWO_JOBS.encode("utf-8-sig"),
        TWO_JOBS.encode("utf-16"),
        TWO_JOBS.encode("cp1252"),
        TWO_JOBS.replace("\n", "\r\n").encode(),
        TWO_JOBS.replace("\n", "\r").encode(),
        TWO_JOBS.replace("\n", " \n\t").rstrip().encode(),
    ],
)
def test_it_is_read_as_any_editor_saves_it(content):
    plan = plan_of(content)
    assert plan == plan_of(TWO_JOBS)
    assert [stage.sort for stage in plan.stages] == [None, "-k2,2nr"]
    assert (plan.scripts, plan.findings) == (["m.py", "r.py"], ())


@pytest.mark.parametrize("start", ["./", "python ", "python3 ./", "python3.10 "])
def test_a_script_may_be_named_as_on_a_command_line(start):
    assert plan_of(JOB.replace('= "', f'= "{start}')) == plan_of(JOB)


def test_it_counts_only_where_the_problem_allows_it():
    plan = plan_of(JOB, OWN.replace("[own_pipeline]", ""))
    assert plan.scripts == ["mapper.py", "reducer.py"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# nothing", "pipeline.toml: It has no stage"),
        (JOB + "sort = -k1,1", "line 4: This line cannot be read as TOML"),
        (JOB + "sort = “-k1,1”", "curly quotes"),
        (f"```toml\n{JOB}```", "Take out the lines of backticks"),
        (JOB + "args = [", "line 4: This line cannot be read"),
        (JOB + "maps = " + "9" * 5000, "cannot be read as TOML"),
        (JOB + "env.N = 0x" + "f" * 5000, "cannot be read as TOML"),
        (JOB.encode() + 'env.A = "é"'.encode("cp1252"), "line 4: This is not UTF-8"),
        (JOB + "a = " + "[" * 99, "line 4: Over 16 brackets"),
        (JOB + "#" * 300_000, "larger than 256 KB"),
        ('mapper = "m.py"', "line 1: mapper: put a line `[[stage]]` above"),
        (JOB.replace("[[stage]]", "[stage]"), "line 1: stage: write each one as [[stage]]"),
        (JOB + JOB + "reducres = 2", "line 7: stage[2].reducres: unknown key. Did you mean"),
        (JOB + "\n[[stage]]\nreducers = 2", "line 5: stage[2].mapper: this key is required"),
        (JOB + 'args."m.py" = [\n"a",\n]\nsort = "-k2"', "line 7: stage[1].sort: it uses field 2"),
        (JOB + '[stage.env]\nA = 1\nPYTHONPATH = "."', "line 6: stage[1].env.PYTHONPATH: this"),
        (JOB + "is_students = false", "unknown key"),
        (JOB + "chain = {}", "only a problem can have a chain"),
        (JOB + "supplied = true", "only a problem can supply"),
        (JOB + 'optional = ["r.py"]', "only a problem can have optional"),
        (JOB.replace("m.py", "m#.py"), "with no `#`"),
        (JOB.replace("m.py", "../m.py"), "without a folder"),
        (JOB.replace('"m.py"', '{ input = "src/m.py" }'), "mapper.input: write the script's name"),
        (JOB.replace("r.py", "/bin/cat"), "line 3: stage[1].reducer: only your own Python"),
        (JOB.replace("m.py", "python3 m.py 5"), "its arguments on a line"),
        (JOB.replace("m.py", "m.sh"), "should be a plain file name"),
        (JOB.replace("r.py", "q.py"), "Line 3 of pipeline.toml names q.py"),
        (JOB + 'saves = "lib"', "one of your own files"),
        (JOB + 'writes = "json.py"', "one of your own files"),
        (JOB + 'name = "input"', "Give this another name"),
        (JOB + 'name = "2"\n' + JOB, "line 5: stage[2].name"),
        (JOB + "reducers = 9", "allows at most 8"),
        (JOB * 10, "line 28: stage[10]: with this stage your pipeline has 10 stages"),
        (JOB + "repeat.rounds = 31", "has 31 jobs, and this problem allows 30"),
        (JOB + "repeat.rounds = 20\nreducers = 8", "tasks, and this problem allows 200"),
        (JOB * 2 + '[[stage]]\nmapper = { 1 = "m.py", 2 = "m.py" }', "to read several"),
    ],
    ids=lambda each: repr(each[-30:]),
)
def test_each_mistake_is_one_error_at_its_line(text, words):
    assert words in only_error(plan_of(text))


def test_scripts_that_a_faulty_file_names_stay_in_the_submission():
    assert plan_of('[[stage]\nmapper = "m.py"').scripts == ["m.py"]


def test_a_students_name_for_a_stage_counts_before_its_place():
    named = OWN + 'name = "count"'
    assert plan_of(f'{JOB}name = "count"\n{JOB}', named).number_of("count") == 0
    assert plan_of(JOB + JOB, named).number_of("count") == 1


def test_a_supplied_stage_stays_and_keeps_its_own_input():
    plan = plan_of(JOB + 'args."m.py" = ["{k}"]\n' + JOB, GUARDED, GUARDED_SAMPLE)
    assert (plan.names, plan.findings) == (["own-1", "own-2", "2"], ())
    assert plan.mappers_of(0, manifest_with(GUARDED, GUARDED_SAMPLE).dataset[0]) == {"text": "m.py"}
    assert (plan.number_of("1"), plan.scripts) == (1, ["m.py", "r.py"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (JOB.replace("r.py", "score.py"), "its own use for the name score.py"),
        (JOB + 'saves = "stop.txt"', "its own use for the name stop.txt"),
        (JOB + 'name = "truth"', "Give this another name"),
        (JOB.replace('"m.py"', '{ truth = "m.py" }'), "this stage can read `text`."),
        (JOB + 'env.A = "{answer}"', "no value {answer}. Use {k}."),
        (JOB + 'repeat = { rounds = 2, feeds = "stop.txt" }', "output replaces: text."),
    ],
)
def test_it_reaches_no_more_than_the_stages_that_it_replaces(text, words):
    error = only_error(plan_of(text, GUARDED, GUARDED_SAMPLE))
    assert words in error
    assert "MARKER" not in error


def test_more_part_files_cannot_hide_an_unsorted_answer():
    tables = OWN + 'reducers = 2\nsort = "-k1,1n"'
    assert "from 1 to 2 `reducers`" in only_error(plan_of(JOB + "reducers = 8", tables))
    assert not plan_of(JOB, tables).findings


SUPPLIED = '[[stage]]\nmapper = "s.py"\nsupplied = true\n'


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        (OWN + 'supplied = ["reducer.py"]', "own_pipeline: every stage has a supplied script"),
        (OWN + SUPPLIED + JOB, "stage[2].supplied: a student's own stages replace those"),
        (OWN + '[rules.script."mapper.py"]\nimports = []', "could rename this one"),
        (OWN + 'saves = "n.txt"\n' + SUPPLIED, "leave no `n.txt`"),
        (OWN + JOB + SUPPLIED.replace('"s.py"', '{ 1 = "s.py" }'), "need not have this stage"),
    ],
)
def test_a_problem_that_own_stages_would_break_is_refused(tables, fault):
    (found,) = manifest_with(tables).faults()
    assert fault in found


PIECES = [
    *TWO_JOBS.splitlines(),
    *("[stage]", "[[stage.env]]", "[stage.repeat]", "rounds = 2", "stage = [", "]", "{}", '"""'),
    *("stage = 1", "mapper = {}", "maps = inf", '"\\u0000" = 1979-05-27', "args.x = [[]]", "'"),
    *('separator = "::"', "name = 1", "chain.last.sort = 3", "env = []", "[a.b]", "\0", '"" = 1'),
]


@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_text_gives_stages_or_an_error_that_is_safe_to_show(lines):
    plan = plan_of("\n".join(lines))
    assert bool(plan.stages) != any(each.blocks for each in plan.findings)
    assert all(each.message.isprintable() for each in plan.findings)
