"""Small Java programs and problems for tests."""

from problems.loader import load_folder
from tests.support.problems import write_files
from worker.grading.data_files import DataFile
from worker.grading.execution import TRACED_BYTES, Execution
from worker.kinds.java.runner import JavaRunner

COPY_LINE = "context.write(line, null);"
RUN_JOB = "System.exit(job.waitForCompletion(true) ? 0 : 1);"
ROWS = "b\t2\na\t1\nc\t3\n"


def program(each_line=COPY_LINE, *, start="", settings="", end=RUN_JOB, members="", imports=""):
    """A class `Main` with one job, which has no reducer unless `settings` gives it one."""
    return f"""{imports}
        import java.io.*;
        import java.util.*;
        import org.apache.hadoop.conf.*;
        import org.apache.hadoop.fs.FileSystem;
        import org.apache.hadoop.fs.Path;
        import org.apache.hadoop.io.*;
        import org.apache.hadoop.mapreduce.*;
        import org.apache.hadoop.mapreduce.lib.input.*;
        import org.apache.hadoop.mapreduce.lib.output.*;

        public class Main {{
          {members}
          public static class Rows extends Mapper<LongWritable, Text, Text, Text> {{
            protected void map(LongWritable offset, Text line, Context context)
                throws IOException, InterruptedException {{
              {each_line}
            }}
          }}

          public static void main(String[] args) throws Exception {{
            {start}
            Job job = Job.getInstance(new Configuration(), "rows");
            job.setJarByClass(Main.class);
            job.setMapperClass(Rows.class);
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(Text.class);
            job.setNumReduceTasks(0);
            FileInputFormat.addInputPath(job, new Path(args[0]));
            FileOutputFormat.setOutputPath(job, new Path(args[1]));
            {settings}
            {end}
          }}
        }}
        """.encode()


def line_of(source, words):
    """The number of the first line that holds these words."""
    return source[: source.index(words.encode())].count(b"\n") + 1


def java_problem(folder, settings="", rows=ROWS):
    """A problem with a visible and a hidden dataset, whose answer is its input."""
    manifest = f"""
        title = "Copy"
        kind = "java"
        {settings}
        [[dataset]]
        name = "sample"
        visible = true
        input = "rows.txt"
        expected = "rows.txt"
        [[dataset]]
        name = "hidden"
        input = "rows.txt"
        expected = "rows.txt"
        """
    return load_folder(write_files(folder, {"problem.toml": manifest, "rows.txt": rows}))


class Compiled:
    """A program that has been built for `java_problem`, and can be run again and again."""

    def __init__(self, folder, engine, files, settings="", rows=ROWS):
        self.folder = folder
        self.problem = java_problem(folder / "problem", settings, rows)
        self.runner = JavaRunner(engine)
        files = {"Main.java": files} if isinstance(files, bytes) else files
        self.built = self.runner.build(self.problem, files)
        self._runs = 0

    def run(self, dataset=0, inputs=None):
        """Gives the outcome of a traced run. Its files last as long as the test."""
        assert not any(finding.blocks for finding in self.built.findings), self.built.findings
        self._runs += 1
        folder = self.folder / f"run-{self._runs}"
        folder.mkdir()
        inputs = inputs or {"input": DataFile(self.problem.files["rows.txt"], "rows.txt")}
        chosen = self.problem.manifest.dataset[dataset]
        execution = Execution(self.problem, self.built, chosen, inputs, traced_bytes=TRACED_BYTES)
        return self.runner.run(execution, folder)

    def answer(self, **options):
        outcome = self.run(**options)
        assert outcome.output, outcome.result
        return outcome.output.read_text()
