import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

public class MyMapper extends Mapper<LongWritable, Text, Text, Text>
{
    boolean first = true;

    public void map(LongWritable key, Text value, Context con) throws IOException, InterruptedException
    {
        if (first == true)
        {
            first = false;
            return;
        }
        StringTokenizer st = new StringTokenizer(value.toString(), ",");
        if (st.countTokens() != 6) return; //no delay
        String date = st.nextToken();
        String airline = st.nextToken();
        String from = st.nextToken();
        String to = st.nextToken();
        int mins = Integer.parseInt(st.nextToken());
        String canc = st.nextToken();
        if (mins <= 0) mins = 0;
        if (canc.compareTo("0") == 0)
            con.write(new Text(from.toUpperCase()), new Text(airline + "#" + Integer.toString(mins)));
    }
}
