import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

public class MyReducer extends Reducer<Text, Text, Text, Text>
{
    public void reduce(Text key, Iterable<Text> values, Context con) throws IOException, InterruptedException
    {
        HashMap<String, ArrayList<Integer>> hm = new HashMap<String, ArrayList<Integer>>();
        int count = 0;
        float total = 0;
        Iterator<Text> it = values.iterator();
        while (it.hasNext())
        {
            String s[] = it.next().toString().split("#");
            if (hm.get(s[0]) == null)
                hm.put(s[0], new ArrayList<Integer>());
            hm.get(s[0]).add(Integer.parseInt(s[1]));
            total = total + Integer.parseInt(s[1]);
            count++;
        }
        ArrayList<String> keys = new ArrayList<String>(hm.keySet());
        Collections.sort(keys);
        float maxAvg = -999;
        String ans = "";
        for (String k : keys)
        {
            float t = 0;
            for (int x : hm.get(k)) t += x;
            t = t / hm.get(k).size();
            if (t > maxAvg) { maxAvg = t; ans = k; }
        }
        if (count >= 3)
            con.write(key, new Text(count + "\t" + String.format("%.2f", total / count) + "\t" + ans));
    }
}
