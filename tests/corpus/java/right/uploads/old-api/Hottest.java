package edu.lab;

import java.io.IOException;
import java.util.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapred.lib.InverseMapper;

public class Hottest {
  public static class Map extends MapReduceBase implements Mapper<LongWritable, Text, Text, IntWritable> {
    private String file;

    public void configure(JobConf job) { file = job.get("map.input.file"); }

    public void map(LongWritable key, Text value, OutputCollector<Text, IntWritable> out, Reporter reporter) throws IOException {
      String[] f = value.toString().split(" ");
      reporter.setStatus("reading " + file.substring(file.lastIndexOf('/')));
      reporter.incrCounter("Weather", "Readings", 1);
      out.collect(new Text(f[0]), new IntWritable(Integer.parseInt(f[2])));
    }
  }

  public static class Reduce extends MapReduceBase implements Reducer<Text, IntWritable, Text, IntWritable> {
    public void reduce(Text key, Iterator<IntWritable> values, OutputCollector<Text, IntWritable> out, Reporter reporter) throws IOException {
      int max = Integer.MIN_VALUE;
      while (values.hasNext()) max = Math.max(max, values.next().get());
      out.collect(key, new IntWritable(max));
    }
  }

  public static void main(String[] args) throws Exception {
    JobConf conf = new JobConf(Hottest.class);
    conf.setJobName("hottest");
    conf.setOutputKeyClass(Text.class);
    conf.setOutputValueClass(IntWritable.class);
    conf.setMapperClass(Map.class);
    conf.setCombinerClass(Reduce.class);
    conf.setReducerClass(Reduce.class);
    conf.setNumMapTasks(3);
    conf.setOutputFormat(SequenceFileOutputFormat.class);
    FileInputFormat.setInputPaths(conf, new Path(args[0]));
    FileOutputFormat.setOutputPath(conf, new Path(args[1] + "_max"));
    RunningJob done = JobClient.runJob(conf);
    System.out.println(done.getCounters().findCounter("Weather", "Readings").getValue() + " readings");

    JobConf sort = new JobConf(Hottest.class);
    sort.setInputFormat(SequenceFileInputFormat.class);
    sort.setMapperClass(InverseMapper.class);
    sort.setReducerClass(IdentityReducer.class);
    sort.setOutputKeyClass(IntWritable.class);
    sort.setOutputValueClass(Text.class);
    FileInputFormat.setInputPaths(sort, new Path(args[1] + "_max"));
    FileOutputFormat.setOutputPath(sort, new Path(args[1]));
    JobClient.runJob(sort);
  }
}
