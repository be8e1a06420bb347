package search;

import java.io.IOException;
import java.util.*;
import java.util.stream.Collectors;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;

public class PostingReducer extends Reducer<Text, Posting, Text, Text> {
    @Override
    protected void reduce(Text term, Iterable<Posting> postings, Context context) throws IOException, InterruptedException {
        SortedSet<Posting> sorted = new TreeSet<>();
        for (Posting posting : postings) {
            sorted.add(new Posting(posting.document, posting.frequency));
        }
        if (sorted.size() >= 2) {
            context.write(term, new Text(sorted.stream().map(Posting::toString).collect(Collectors.joining(" "))));
        }
    }
}
