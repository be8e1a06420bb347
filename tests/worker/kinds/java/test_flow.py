"""The data flow of a Java program."""

from tests.support.java_programs import Compiled, program

PAIR = """
    public static class Pair implements Writable {
      int number;
      public void write(DataOutput out) throws IOException { out.writeInt(number); }
      public void readFields(DataInput in) throws IOException { number = in.readInt(); }
    }
    public static class Pairs extends Mapper<LongWritable, Text, Text, Pair> {
      protected void map(LongWritable offset, Text line, Context context)
          throws IOException, InterruptedException {
        Pair pair = new Pair();
        pair.number = line.charAt(2) - '0';
        context.getCounter("rows", "read").increment(1);
        context.write(new Text(line.toString().substring(0, 1)), pair);
      }
    }
    """
SECOND_JOB = """
    job.waitForCompletion(true);
    System.out.println("half way");
    Job second = Job.getInstance(job.getConfiguration(), "pairs");
    second.setMapperClass(Pairs.class);
    second.setCombinerClass(Reducer.class);
    second.setNumReduceTasks(1);
    second.setOutputValueClass(Pair.class);
    second.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileInputFormat.setInputPaths(second, new Path(args[1]));
    FileOutputFormat.setOutputPath(second, new Path("pairs"));
    second.waitForCompletion(true);
    """


def test_each_job_is_shown_with_its_classes_counts_and_first_records(tmp_path, local):
    flow = Compiled(tmp_path, local, program(members=PAIR, end=SECOND_JOB)).run().data_flow()
    rows = ("b\t2", "a\t1", "c\t3")
    pairs = tuple(f"{row[0]}\tPair(number={row[2]})" for row in rows)
    first, second = flow.stages
    assert [
        (task.phase, task.script, task.source, task.read.first, task.printed.first)
        for task in first.tasks + second.tasks
    ] == [
        ("map", "Rows", "rows.txt", rows, rows),
        ("map", "Pairs", "output", rows, pairs),
        ("combine", "Reducer", None, (), ()),
        ("reduce", "Reducer", None, tuple(sorted(pairs)), tuple(sorted(pairs))),
    ]
    assert {(task.read.count, task.printed.count) for task in second.tasks} == {(3, 3)}
    assert (second.name, second.output) == ("job 2 (pairs)", "pairs")
    assert second.counters == {"rows: read": 3}
    assert second.classes["output value"] == "Pair"
    assert (flow.program.main, flow.program.jobs, flow.program.stdout) == ("Main", 2, "half way\n")
