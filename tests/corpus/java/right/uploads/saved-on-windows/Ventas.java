// Práctica 1: año y categoría
import com.sun.jersey.core.impl.provider.entity.XMLJAXBElementProvider;
import javax.xml.bind.JAXBContext;
import org.apache.commons.collections.map.HashedMap;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.yarn.api.records.URL;
import org.codehaus.jackson.map.ObjectMapper;
import org.w3c.dom.css.CSSRule;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class Ventas {
    public static class Mapeo extends Mapper<Object, Text, Text, IntWritable> {
        public void map(Object key, Text value, Context context) throws IOException, InterruptedException {
            String[] f = value.toString().split(",");
            if (f[0].equals("id")) return;
            context.write(new Text(f[2]), new IntWritable(Integer.parseInt(f[3])));
        }
    }

    public static class Suma extends Reducer<Text, IntWritable, Text, IntWritable> {
        @Override
        public void reduce(Text key, Iterable<IntWritable> values, Context context) throws IOException, InterruptedException {
            int total = 0;
            for (IntWritable v : values) total += v.get();
            context.write(key, new IntWritable(total));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        System.setProperty("hadoop.home.dir", "C:\\hadoop");
        Job job = Job.getInstance(conf, "Ventas");
        job.setJarByClass(Ventas.class);
        job.setMapperClass(Mapeo.class);
        job.setReducerClass(Suma.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
