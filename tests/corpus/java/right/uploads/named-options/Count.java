package io.course;

import org.apache.commons.cli.*;
import org.apache.log4j.Logger;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

public class Count extends Configured implements Tool {
    private static final Logger LOG = Logger.getLogger(Count.class);

    public static class WordMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
        @Override
        public void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String w : line.toString().toLowerCase().split("\\s+")) {
                if (!w.isEmpty()) context.write(new Text(w), new IntWritable(1));
            }
        }
    }

    public static class SumReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
        @Override
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int total = 0;
            for (IntWritable v : values) total += v.get();
            context.write(key, new IntWritable(total));
        }
    }

    private Count() {}

    @SuppressWarnings({"static-access", "deprecation"})
    public int run(String[] argv) throws Exception {
        Options options = new Options();
        for (String name : new String[] {"input", "output", "reducers"}) {
            options.addOption(OptionBuilder.withArgName(name).hasArg().create(name));
        }
        CommandLine line = new GnuParser().parse(options, argv);
        LOG.info("input: " + line.getOptionValue("input"));
        Path out = new Path(line.getOptionValue("output"));
        FileSystem.get(getConf()).delete(out, true);
        Job job = Job.getInstance(getConf(), "Count");
        job.setJarByClass(Count.class);
        job.setMapperClass(WordMapper.class);
        job.setReducerClass(SumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setNumReduceTasks(Integer.parseInt(line.getOptionValue("reducers")));
        FileInputFormat.addInputPath(job, new Path(line.getOptionValue("input")));
        FileOutputFormat.setOutputPath(job, out);
        job.getConfiguration().set("mapreduce.map.memory.mb", "3072");
        job.getConfiguration().set("mapreduce.map.java.opts", "-Xmx3072m");
        long start = System.currentTimeMillis();
        job.waitForCompletion(true);
        LOG.info("took " + (System.currentTimeMillis() - start) + " ms");
        return 0;
    }

    public static void main(String[] args) throws Exception {
        ToolRunner.run(new Count(), args);
    }
}
