"""Scala's rules on imports and forbidden names, and its colouring."""

import random

import pytest

from benchmarks.planting import load_class
from tests.support.spark_checks import findings_in
from worker.languages.highlights import highlights_of
from worker.languages.scala.jailed.inspector import breaches_in
from worker.languages.scala.language import SCALA

OWN = "package com.me\nobject Util { def sorted(a: Int) = a }"


def names_refused(code, allowed=None, forbidden=()):
    found, _ = breaches_in([f"object Job {{\n{code}\n}}", OWN], allowed, forbidden)
    return [name for _, _, name in found]


@pytest.mark.parametrize(
    ("code", "refused"),
    [
        ("import java.io._, java.lang.Math.max", []),
        ("import com.me.Util._; import com.me._; com.me.Util.sorted(1)", []),
        ("import spark.implicits._; import collection.mutable", []),
        ('// import java.net.URL\nval a = "java.net.URL"', []),
        ("val net = graph; net.edges.Size", []),
        ("import java.{io, net}", ["java.net"]),
        ("import java.util.{TreeMap => Tree, HashMap => _}", ["java.util.TreeMap"]),
        ("def f = { import _root_.java.net.URL }", ["java.net.URL"]),
        ("val u = new java.net.URL(a)", ["java.net.URL"]),
        ("java.nio.file.Paths.get(a)", ["java.nio.file.Paths"]),
    ],
)
def test_imports(code, refused):
    assert names_refused(code, allowed=["java.io"]) == refused


@pytest.mark.parametrize(
    ("code", "word", "is_refused"),
    [
        ("while (a) {}", "while", True),
        ("var a = 1", "var", True),
        ('val a = "while" // while', "while", False),
        ("xs.sortBy(f)", "sortBy", True),
        ("xs sortBy f", "sortBy", True),
        ("Util.sorted(1)", "sorted", False),
        ("def f(sum: Int) = sum + 1", "sum", False),
        ("def f = { val sum = xs.sum }", "sum", True),
        ("import java.util.{TreeMap => Tree}; new Tree()", "TreeMap", True),
        ("import scala.util._; Sorting.quickSort(a)", "util.Sorting.quickSort", True),
        ("import scala.util._; Sorting.stableSort(a)", "Sorting.quickSort", False),
    ],
)
def test_forbidden_words(code, word, is_refused):
    assert set(names_refused(code, forbidden=[word])) == ({word} if is_refused else set())


@pytest.mark.parametrize("name", ["Job.scala", "Job.java"])
def test_spark_and_scala_may_always_be_imported(local, name):
    code = "import org.apache.spark.SparkConf;\nimport scala.Tuple2;\nimport java.net.URL;"
    (found,) = findings_in({name: code}, local, imports=["java.io"])
    assert (found.code, found.line) == ("import", 3)


def test_damaged_programs_are_still_read():
    rng = random.Random(0)
    bans = [("collect", "collect"), ("RDD", "rdd"), ("MLlib", "mllib")]
    for work in load_class("bike-stations-scala").values():
        (code,) = work.values()
        for _ in range(4):
            start = rng.randrange(len(code))
            damaged = code[:start] + code[start + rng.randrange(200) :]
            (found,) = breaches_in([damaged], ["java.io"], ["while", "a.b"], (), bans)
            assert all(1 <= line <= damaged.count("\n") + 1 for line, *_ in found)


def test_scala_is_coloured():
    (found,) = highlights_of({"A.scala": b'val a = "x" // why'}, SCALA.lexer).values()
    assert [style for *_, style in found] == ["keyword", "string", "comment"]
