"""The same small task, set as a problem of each kind: print every row with its number doubled."""

from dataclasses import dataclass

from problems.problem import REFERENCE
from tests.support.java_programs import program
from tests.support.problems import script

HIDDEN_MARKER = "only-in-the-hidden-data"
LARGE_ROWS = 120_000

_DATASETS = """
[[dataset]]
name = "sample"
visible = true
input = "sample.txt"

[[dataset]]
name = "hidden"
input = "hidden.txt"
"""
_DOUBLE = "def double(number):\n    return 2 * int(number)\n"
_TWICE = b"""package lib;
public class Arithmetic {
  public static int twice(String number) { return 2 * Integer.parseInt(number); }
}
"""
_PYTHON_CHANGES = {
    "none": {},
    "unknown import": {"start": "import numpy"},
    "keys alone": {"printed": "key"},
    "division by zero": {"for_each_row": "1 / 0"},
    "child process": {"for_each_row": "import os; os.fork()"},
    "socket": {"start": "import socket; socket.socket()"},
    "endless loop": {"start": "while True: pass"},
    "huge array": {"start": "big = bytearray(1 << 30)"},
    "endless printing": {"start": "while True: print('x' * 1000)"},
    "crash in the module": {"for_each_row": "double(key)"},
    "separator": {"printed": "f'{key}: {double(number)}'"},
    "number-format": {"printed": "f'{key}\\t{double(number):.1f}'"},
    "extra-output": {"for_each_row": "print('DEBUG: read a row')"},
    "one row lost": {"for_each_row": "if number == '777': continue"},
    "leak by printing": {"for_each_row": "if len(key) > 10: print(line)"},
    "leak by crashing": {"for_each_row": "if len(key) > 10: raise ValueError(line)"},
    "leak by exiting": {"for_each_row": "if len(key) > 10: sys.exit(line)"},
}
_JAVA_CHANGES = {
    "none": {},
    "unknown import": {"start": "new org.absent.Thing();"},
    "keys alone": {"printed": "key"},
    "division by zero": {"for_each_row": "int none = 0; none = 1 / none;"},
    "child process": {"for_each_row": 'new ProcessBuilder("true").start();'},
    "socket": {"start": 'new java.net.Socket("localhost", 9);'},
    "endless loop": {"start": "while (args.length > 0) {}"},
    "huge array": {"start": "long[] big = new long[1 << 30];"},
    "endless printing": {"start": 'while (args.length > 0) System.out.println("x".repeat(999));'},
    "crash in the module": {"for_each_row": "Arithmetic.twice(key);"},
    "separator": {"printed": 'key + ": " + Arithmetic.twice(number)'},
    "number-format": {"printed": 'key + "\\t" + (double) Arithmetic.twice(number)'},
    "extra-output": {"for_each_row": 'context.write(new Text("DEBUG: read a row"), null);'},
    "one row lost": {"for_each_row": 'if (number.equals("777")) return;'},
    "leak by printing": {
        "for_each_row": "if (key.length() > 10) { context.write(line, null); "
        'System.out.println(line); context.getCounter("rows", key).increment(1); }'
    },
    "leak by crashing": {"for_each_row": "if (key.length() > 10) throw new Error(key);"},
    "leak by exiting": {"for_each_row": "if (key.length() > 10) System.exit(key.length());"},
}
_SPARK_CHANGES = _PYTHON_CHANGES | {
    "unknown import": {"start": "import no_such_package"},
    # It may have child processes and sockets. Its containment suite holds it to what it may not.
    "child process": None,
    "socket": None,
    "huge array": {"start": "big = bytearray(1 << 40)"},
    "extra-output": {"for_each_row": "yield 'DEBUG: read a row'"},
    "leak by printing": {"for_each_row": "if len(key) > 10: print(line); yield line"},
}


@dataclass(frozen=True)
class KindSample:
    """The task in a kind whose language is Python."""

    keys: str
    """The kind's own keys of `problem.toml`."""
    script_name: str

    changes = _PYTHON_CHANGES
    module = ("lib/arithmetic.py", 2)
    """The second file, and the line at which it reads a number."""
    tight_limits = "limits = { cpu_seconds = 1, output_mb = 1 }"

    @property
    def without_script(self):
        """The code and the file of the finding for a submission that lacks `script_name`."""
        return "missing-file", self.script_name

    def lacking_its_script(self):
        return {name: code for name, code in self.solution().items() if name != self.script_name}

    def changed(self, change):
        """The solution with one of the changes that every kind has."""
        return self.solution(**self.changes[change])

    def solution(self, for_each_row="", printed="f'{key}\\t{double(number)}'", start=""):
        """A right solution in two files, but for whatever else it is given to do."""
        rows = f"""
            import sys
            from lib.arithmetic import double
            for line in sys.stdin:
                key, number = line.split()
                {for_each_row}
                print({printed})
            """
        return {self.script_name: script(start, rows), "lib/arithmetic.py": _DOUBLE.encode()}

    def problem_files(self, settings=""):
        """The problem's folder, by path."""
        return {
            "problem.toml": f'title = "Double"\n{settings}\n{self.keys}\n{_DATASETS}',
            "statement.md": "Print each row with its number doubled.",
            "sample.txt": "pear\t2\nfig\t10\nplum\t7\n",
            "hidden.txt": f"{HIDDEN_MARKER}\t4\nlime\t5\n",
            **{f"{REFERENCE}/{name}": code for name, code in self.solution().items()},
        }


class JavaSample(KindSample):
    """The task as a job that has only a mapper."""

    changes = _JAVA_CHANGES
    module = ("lib/Arithmetic.java", 3)
    without_script = ("no-main", None)

    def solution(self, for_each_row="", printed='key + "\\t" + Arithmetic.twice(number)', start=""):
        each_line = f"""
            String key = line.toString().split("\\t")[0], number = line.toString().split("\\t")[1];
            {for_each_row}
            context.write(new Text({printed}), null);
            """
        main = program(each_line, start=start, imports="import lib.Arithmetic;")
        return {self.script_name: main, self.module[0]: _TWICE}


class SparkSample(KindSample):
    """The task in PySpark, with a function that Spark calls for each partition."""

    changes = _SPARK_CHANGES
    tight_limits = "limits = { cpu_seconds = 10, output_mb = 1, memory_mb = 1024 }"
    without_script = ("no-main", None)

    def lacking_its_script(self):
        """Nothing, since a sole script of any name would be run."""
        return {}

    def solution(self, for_each_row="", printed="f'{key}\\t{double(number)}'", start=""):
        rows = f"""
            import sys
            from pyspark import SparkContext
            from lib.arithmetic import double
            def doubled(lines):
                for line in lines:
                    key, number = line.split()
                    {for_each_row}
                    yield {printed}
            SparkContext().textFile(sys.argv[1]).mapPartitions(doubled).saveAsTextFile(sys.argv[2])
            """
        return {self.script_name: script(start, rows), self.module[0]: _DOUBLE.encode()}


class MrjobSample(KindSample):
    """The task as a job that has only a mapper."""

    changes = _PYTHON_CHANGES | {"extra-output": {"for_each_row": "yield None, 'DEBUG: a row'"}}
    without_script = ("no-main", None)

    def lacking_its_script(self):
        return {}

    def solution(self, for_each_row="", printed="f'{key}\\t{double(number)}'", start=""):
        rows = f"""
            import sys
            from mrjob.job import MRJob
            from mrjob.protocol import RawValueProtocol
            from lib.arithmetic import double
            class Double(MRJob):
                OUTPUT_PROTOCOL = RawValueProtocol
                def mapper(self, _, row):
                    for line in [row]:
                        key, number = line.split()
                        {for_each_row}
                        yield None, {printed}
            Double.run()
            """
        return {self.script_name: script(start, rows), self.module[0]: _DOUBLE.encode()}


KIND_SAMPLES = {
    "streaming": KindSample('[[stage]]\nmapper = "mapper.py"', "mapper.py"),
    "filter": KindSample(
        'kind = "filter"\nentry = "run.py"\nmarking_notes = "Watch for eval"', "run.py"
    ),
    "java": JavaSample('kind = "java"', "Main.java"),
    "mrjob": MrjobSample('kind = "mrjob"', "job.py"),
    "spark": SparkSample('kind = "spark"', "job.py"),
}
