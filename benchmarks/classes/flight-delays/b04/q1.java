import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

public class q1 {
public static class mapper extends Mapper<LongWritable,Text,Text,Text>{
public void map(LongWritable k,Text v,Context c) throws IOException,InterruptedException{
String[] a=v.toString().split(",");
if(a[5].equals("0")&&a[4].length()!=0){
c.write(new Text(a[2].toUpperCase()),new Text(a[1]+","+a[4]));
}
}
}
public static class reducer extends Reducer<Text,Text,Text,Text>{
public void reduce(Text k,Iterable<Text> v,Context c) throws IOException,InterruptedException{
String[] nm=new String[100];
int[] sm=new int[100];
int[] ct=new int[100];
int used=0,n=0,tot=0;
for(Text t:v){
String[] a=t.toString().split(",");
int d=Integer.parseInt(a[1]);
if(d<0)d=0;
int p=0;
while(p<used&&!nm[p].equals(a[0]))p++;
if(p==used){nm[p]=a[0];used++;}
sm[p]+=d;ct[p]++;n++;tot+=d;
}
int b=0;
for(int i=1;i<used;i++){
double x=sm[i]*1.0/ct[i],y=sm[b]*1.0/ct[b];
if(x>y||x==y&&nm[i].compareTo(nm[b])<0)b=i;
}
if(n>=3)c.write(k,new Text(n+"\t"+String.format("%.2f",tot*1.0/n)+"\t"+nm[b]));
}
}

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Job job = Job.getInstance(conf, "word count");
        job.setJarByClass(q1.class);
        job.setMapperClass(mapper.class);
        job.setReducerClass(reducer.class);
        job.setMapOutputKeyClass(Text.class);
        job.setMapOutputValueClass(Text.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
