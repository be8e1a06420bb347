import java.io.Serializable;
import java.util.*;

import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.*;
import org.apache.spark.util.LongAccumulator;
import org.spark_project.guava.collect.Lists;

import scala.Tuple2;

public final class TopRated {
  static class ByCount implements Comparator<Tuple2<String, Integer>>, Serializable {
    public int compare(Tuple2<String, Integer> a, Tuple2<String, Integer> b) {
      return a._2.equals(b._2) ? a._1.compareTo(b._1) : b._2 - a._2;
    }
  }

  public static void main(String[] args) throws Exception {
    Logger.getLogger("org").setLevel(Level.ERROR);
    JavaSparkContext ctx = new JavaSparkContext("local", "TopRated");
    final LongAccumulator headers = ctx.sc().longAccumulator();
    JavaPairRDD<String, Integer> counts = ctx.textFile(args[0], 1).filter(new Function<String, Boolean>() {
      @Override
      public Boolean call(String s) {
        if (s.startsWith("user")) headers.add(1);
        return !s.startsWith("user");
      }
    }).mapToPair(new PairFunction<String, String, Integer>() {
      @Override
      public Tuple2<String, Integer> call(String s) {
        return new Tuple2<String, Integer>(s.split(",")[1], 1);
      }
    }).reduceByKey(new Function2<Integer, Integer, Integer>() {
      @Override
      public Integer call(Integer a, Integer b) {
        return a + b;
      }
    });
    for (Tuple2<?, ?> t : counts.takeOrdered(5, new ByCount())) {
      System.out.println(t._1() + ": " + t._2());
    }
    System.out.println("headers: " + headers.value());
    System.exit(0);
  }
}
