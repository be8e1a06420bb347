package search;

import java.io.IOException;
import java.util.*;
import java.util.regex.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Mapper;

public class PostingMapper extends Mapper<LongWritable, Text, Text, Posting> {
    private static final Pattern WORD = Pattern.compile("[a-z]{3,}");
    private static final Set<String> STOP_WORDS = Set.of("the", "and", "for");

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
        String[] document = line.toString().split("\\t");
        Map<String, Integer> frequencies = new HashMap<>();
        Matcher matcher = WORD.matcher(document[1].toLowerCase(Locale.ROOT));
        while (matcher.find()) {
            frequencies.put(matcher.group(), frequencies.getOrDefault(matcher.group(), 0) + 1);
        }
        frequencies.keySet().removeAll(STOP_WORDS);
        for (Map.Entry<String, Integer> entry : frequencies.entrySet()) {
            context.write(new Text(entry.getKey()), new Posting(document[0], entry.getValue()));
        }
    }
}
