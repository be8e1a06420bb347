"""Java's normal form: what it is blind to, and what it is not."""

import random
import re

import pytest

from benchmarks.disguises.java import JAVA_DISGUISES
from benchmarks.planting import HARDEST_FOR_JAVA, load_class, planted
from tests.support.slow import slow
from tests.support.stock_hadoop import stock_compile
from worker.languages.java.jailed.tokens import tokens_of
from worker.languages.java.similarity.jailed.reader import normal_form
from worker.similarity.features import LINES_PER_FILE

HONEST = load_class("flight-delays")


def read(*sources):
    return normal_form([list(tokens_of(source)) for source in sources], False, LINES_PER_FILE)


def features(*sources):
    return set(read(*sources)[0])


def mapper(body, members=""):
    head = "public void map(Object key, Text value, Context out)"
    return (
        f"class M extends Mapper {{ {members} {head} {{ String s = value.toString(); {body} }} }}"
    )


@pytest.mark.parametrize("disguise", JAVA_DISGUISES)
def test_a_disguise_changes_no_feature(disguise):
    for author, copy in planted(HONEST, disguise, 8).items():
        assert copy != HONEST[author]
        assert features(*copy.values()) == features(*HONEST[author].values()), author


PLAIN = mapper("if (s.length() > 3) out.write(new Text(s.trim()), value);")


@pytest.mark.parametrize(
    "other",
    [
        mapper("if (s.length() <= 3) return; out.write(new Text(s.trim()), value);"),
        mapper(
            "if (s.length() > 3) { k.set(s.trim()); out.write(k, value); }", "Text k = new Text();"
        ),
        mapper("if (N < s.length()) out.write(new Text(s.trim()), value);", "static long N = 3L;"),
        mapper(
            "if (isLong(s)) send(s.trim(), value, out);",
            "boolean isLong(String t) { return t.length() > 3; }"
            "void send(String t, Text v, Context c) { c.write(new Text(t), v); }",
        ),
        PLAIN.replace("s.trim()", r"s./* \u002a/\u0074rim()"),
        PLAIN.replace("if", 's.replaceAll("a", "b"); out.getCounter("a", "b").increment(1); if'),
    ],
)
def test_other_ways_to_say_the_same_have_the_same_features(other):
    assert features(other) == features(PLAIN)


@pytest.mark.parametrize(
    ("old", "new"), [("3", "4"), (">", "=="), ("trim", "strip"), ("value);", "key);")]
)
def test_other_logic_has_other_features(old, new):
    assert features(PLAIN.replace(old, new)) != features(PLAIN)


def test_a_drivers_setting_up_has_no_features_but_its_own_logic_has():
    drivers = [HONEST["a03"]["FlightDriver.java"], HONEST["a06"]["MyDriver.java"]]
    assert features(*drivers) == set()
    printing = 'for (String row : rows(args)) System.out.println(row.split(":")[1]);'
    structure, parts = read(drivers[1].replace("System.exit(job", printing + "System.exit(job"))
    assert [(name, set(own)) for name, _, own in parts] == [("MyDriver", set(structure))]
    assert structure


def test_a_part_has_its_helpers_features_and_not_another_parts():
    utils, runner = HONEST["d02"]["Utils.java"], HONEST["d02"]["Runner.java"]
    before, after = (
        {name: set(own) for name, _, own in read(runner, helpers)[1]}
        for helpers in (utils, utils.replace("x * 100", "x * 99"))
    )
    assert set(before) == {"DelayMap", "DelayReduce"}
    assert before["DelayMap"] == after["DelayMap"]
    assert before["DelayReduce"] != after["DelayReduce"]


def test_damaged_source_is_read_without_raising():
    rng = random.Random(3)
    sources = [text for work in HONEST.values() for text in work.values() if "map(" in text]
    with_features = 0
    for _ in range(200):
        pieces = re.findall(r"\w+|\W", rng.choice(sources))
        for _ in range(rng.randrange(1, 12)):
            pieces[rng.randrange(len(pieces))] = rng.choice(["", rng.choice(pieces)])
        with_features += bool(read("".join(pieces))[0])
    assert with_features > 150


def test_one_statement_that_is_nested_too_deeply_hides_no_other():
    deep = "int n = " + "(1 + " * 2000 + "1" + ")" * 2000 + "; if"
    assert features(PLAIN.replace("if", deep)) == features(PLAIN)


@slow
@pytest.mark.parametrize("slug", ["flight-delays", "inverted-index"])
def test_the_honest_programs_and_their_disguises_compile(slug, tmp_path):
    honest = load_class(slug)
    works = [*honest.values(), *planted(honest, HARDEST_FOR_JAVA, len(honest)).values()]
    sources = {}
    for number, work in enumerate(works):
        for name, text in work.items():
            moved = re.sub(r"package [\w.]+;", "", text).replace("moved.", f"p{number}.")
            sources[f"p{number}/{name}"] = f"package p{number};{moved}".encode()
    assert len(list(stock_compile(sources, tmp_path).iterdir())) == len(works)
