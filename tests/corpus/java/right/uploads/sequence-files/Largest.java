import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import java.io.IOException;
import java.util.Comparator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

public class Largest {
    public static class CityMapper extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            if (f[0].equals("id")) return;
            context.write(new Text(f[1]), new IntWritable(Integer.parseInt(f[3])));
        }
    }

    public static class Descending extends IntWritable.Comparator {
        public int compare(byte[] a, int as, int al, byte[] b, int bs, int bl) {
            return -super.compare(a, as, al, b, bs, bl);
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Path temp = new Path("largest-" + new java.util.Random().nextInt(Integer.MAX_VALUE));
        Job job = Job.getInstance(conf, "Largest");
        job.setJarByClass(Largest.class);
        job.setMapperClass(CityMapper.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, temp);
        SequenceFileOutputFormat.setCompressOutput(job, true);
        SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
        job.waitForCompletion(true);

        Job sort = Job.getInstance(conf, "Largest");
        sort.setJarByClass(Largest.class);
        sort.setMapperClass(InverseMapper.class);
        sort.setOutputKeyClass(IntWritable.class);
        sort.setOutputValueClass(Text.class);
        sort.setInputFormatClass(SequenceFileInputFormat.class);
        sort.setSortComparatorClass(Descending.class);
        FileInputFormat.addInputPath(sort, temp);
        FileOutputFormat.setOutputPath(sort, new Path(args[1]));
        sort.waitForCompletion(true);
        FileSystem.get(conf).deleteOnExit(temp);
    }
}
