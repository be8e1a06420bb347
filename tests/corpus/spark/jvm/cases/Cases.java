import java.util.Arrays;
import org.apache.spark.api.java.*;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.*;

public class Cases {
  record Person(String name) implements java.io.Serializable {}

  final int factor = 2;

  long scaled(JavaRDD<Integer> numbers) {
    return numbers.map(new Function<Integer, Integer>() {
      public Integer call(Integer number) {
        return number * factor;
      }
    }).count();
  }

  static DataFrame nothing(SQLContext sql) {
    return sql.emptyDataFrame();
  }

  public static void main(String[] args) {
    JavaSparkContext sc = new JavaSparkContext("yarn", "cases");
    JavaRDD<String> lines = sc.textFile(args[1]);
    switch (args[0]) {
      case "names" -> System.out.println(lines.map(x -> new Person(x.split(",")[0])).first());
      case "older" -> System.out.println(nothing(new SQLContext(sc)).columns().length);
      case "index" -> lines.map(x -> x.split(",")[2]).count();
      case "outer" -> new Cases().scaled(sc.parallelize(Arrays.asList(1, 2)));
    }
    System.exit(0);
  }
}
