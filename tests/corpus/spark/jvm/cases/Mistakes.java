import com.google.common.base.Optional;
import java.util.Arrays;
import org.apache.spark.api.java.*;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.*;
import scala.Tuple2;

public class Mistakes {
  static class Words implements FlatMapFunction<String, String> {
    public Iterable<String> call(String line) {
      return Arrays.asList(line.split(" "));
    }
  }

  static void use(JavaSparkContext sc, JavaPairRDD<String, String> pairs, Dataset<Row> table) {
    sc.textFile("in").flatMap(line -> Arrays.asList(line.split(",")));
    sc.accumulator(0);
    JavaPairRDD<String, Tuple2<String, Optional<String>>> joined = pairs.leftOuterJoin(pairs);
    Row[] rows = table.collect();
    table.map(row -> row.getString(0), Encoders.STRING());
  }

  public static void main(String[] args) {}
}
