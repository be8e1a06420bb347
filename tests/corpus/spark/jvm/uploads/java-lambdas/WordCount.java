package cs.hw4;

import java.util.Arrays;
import javafx.util.Pair;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.*;
import scala.Tuple2;

public class WordCount {
    public static void main(String[] args) {
        SparkConf conf = new SparkConf().setAppName("WordCount").setMaster("local[*]");
        try (JavaSparkContext sc = new JavaSparkContext(conf)) {
            JavaRDD<String> lines = sc.textFile(args[0]);
            lines.flatMap(s -> Arrays.asList(s.split(" ")).iterator())
                 .mapToPair(w -> new Tuple2<>(w, 1))
                 .reduceByKey(Integer::sum)
                 .map(t -> new Pair<>(t._1, t._2()))
                 .saveAsTextFile(args[1]);
        }
    }
}
