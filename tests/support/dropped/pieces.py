"""The files of which the tests' dropped folders are made. All are model-written and invented."""

import json
import struct
import zlib

MAPPER = """#!/usr/bin/env python3
import sys

for line in sys.stdin:
    for each_word in line.lower().split():
        print(each_word + "\\t" + str(1))
"""
REDUCER = """#!/usr/bin/env python3
import sys
from itertools import groupby

rows_of_input = (line.rstrip("\\n").split("\\t") for line in sys.stdin)
for word, rows in groupby(rows_of_input, key=lambda row: row[0]):
    print(word, sum(int(row[1]) for row in rows), sep="\\t")
"""
WRONG_MAPPER = MAPPER.replace(".lower()", "")
UNFINISHED = "#!/usr/bin/env python3\nimport sys\n\nfor line in sys.stdin:\n    pass  # TODO\n"
SCRIPTS = {"mapper.py": MAPPER, "reducer.py": REDUCER}

MRJOB = """from mrjob.job import MRJob


class Count(MRJob):
    def mapper(self, _, line):
        for word in line.lower().split():
            yield word, 1

    def reducer(self, word, counts):
        yield word, sum(counts)


if __name__ == "__main__":
    Count.run()
"""
PYSPARK = """import sys
from pyspark import SparkContext

sc = SparkContext()
words = sc.textFile(sys.argv[1]).flatMap(lambda line: line.lower().split())
counts = words.map(lambda word: (word, 1)).reduceByKey(lambda a, b: a + b)
counts.map(lambda row: f"{row[0]}\\t{row[1]}").saveAsTextFile(sys.argv[2])
"""
SCALA = """import org.apache.spark.{SparkConf, SparkContext}

object Count {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("count"))
    sc.textFile(args(0)).flatMap(_.toLowerCase.split(" ")).map((_, 1)).reduceByKey(_ + _)
      .map(row => row._1 + "\\t" + row._2).saveAsTextFile(args(1))
  }
}
"""
JAVA = """package edu.example;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

public class Count {
  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setMapperClass(TokenCounterMapper.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
"""

README = "# Count words\n\nPrint each word in lower case, a tab, and how often it occurs.\n"
SAMPLE, SAMPLE_ANSWER = "Red fox\nred hen\n", "fox\t1\nhen\t1\nred\t2\n"
SECRET, SECRET_ANSWER = "Zebu yak\nzebu quokka\n", "quokka\t1\nyak\t1\nzebu\t2\n"
MOVIES = "1,Heat,1995\n2,Alien,1979\n"
RATINGS = "7,1,4.5,100\n8,2,3.0,200\n"
PDF = b"%PDF-1.4\n% an invented handout\n"


def _chunk(body):
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


_ONE_GREY_PIXEL = (
    b"IHDR" + struct.pack(">IIB4x", 1, 1, 8),
    b"IDAT" + zlib.compress(b"\0\x80"),
    b"IEND",
)
PNG = b"\x89PNG\r\n\x1a\n" + b"".join(map(_chunk, _ONE_GREY_PIXEL))


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell, "outputs": [], "metadata": {}} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": code})


def under(folder, files):
    """Puts files into a folder."""
    return {f"{folder}/{path}": content for path, content in files.items()}


def as_bytes(files):
    return {path: each.encode() if isinstance(each, str) else each for path, each in files.items()}
