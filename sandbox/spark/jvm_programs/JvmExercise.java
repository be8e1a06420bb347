package mapgrade;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import javax.tools.ToolProvider;

/** Compiles two programs of ours in a request's "folder", so that both compilers are loaded. */
final class JvmExercise {
  private static final String SCALA =
      String.join(
          "\n",
          "package exercise",
          "import org.apache.spark.{SparkConf, SparkContext}",
          "import org.apache.spark.sql.SparkSession",
          "import org.apache.spark.sql.functions._",
          "import scala.collection.mutable",
          "case class Sale(shop: String, amount: Double)",
          "object Old extends App { new SparkContext(new SparkConf().setAppName(args(0))) }",
          "object Sales {",
          "  def parse(line: String): Option[Sale] = line.split(',').map(_.trim) match {",
          "    case Array(shop, amount) if shop.nonEmpty =>",
          "      try Some(Sale(shop, amount.toDouble)) catch { case _: Exception => None }",
          "    case _ => None",
          "  }",
          "  def main(args: Array[String]) {",
          "    val spark = SparkSession.builder.getOrCreate()",
          "    import spark.implicits._",
          "    val sales = spark.sparkContext.textFile(args(0)).flatMap(parse(_))",
          "    val sums = sales.map(x => (x.shop, x.amount)).reduceByKey(_ + _).sortBy(-_._2)",
          "    val seen = mutable.ArrayBuffer[String]()",
          "    var count = 0",
          "    for ((shop, sum) <- sums.collect(); i <- 1 to 2) seen += f\"$shop $sum%.2f\"",
          "    while (count < seen.size) { println(s\"${seen(count)}\\t\" + count); count += 1 }",
          "    val twice = udf((amount: Double) => amount * 2)",
          "    sales.toDF().groupBy($\"shop\").agg(sum(twice(col(\"amount\")))).write.csv(args(1))",
          "  }",
          "}");
  private static final String JAVA =
      String.join(
          "\n",
          "import java.util.*;",
          "import org.apache.spark.api.java.*;",
          "class Words {",
          "  public static void main(String[] args) {",
          "    try (JavaSparkContext spark = new JavaSparkContext()) {",
          "      spark.textFile(args[0]).flatMap(x -> Arrays.asList(x.split(\" \")).iterator())",
          "          .mapToPair(word -> new scala.Tuple2<>(word, 1)).reduceByKey(Integer::sum)",
          "          .collect().forEach(pair -> System.out.println(pair._1 + \" \" + pair._2));",
          "    }",
          "  }",
          "}");

  static void serve(Request request) throws Exception {
    Path folder = Files.createDirectories(Paths.get(request.one("folder")));
    String scalaFile = Files.writeString(folder.resolve("Sales.scala"), SCALA).toString();
    String javaFile = Files.writeString(folder.resolve("Words.java"), JAVA).toString();
    String target = folder.toString();
    String[] scalac = {"-usejavacp", "-nowarn", "-d", target, scalaFile};
    String[] javac = {"-proc:none", "-nowarn", "--release", "17", "-g", "-d", target, javaFile};
    if (!new scala.tools.nsc.MainClass().process(scalac)
        || ToolProvider.getSystemJavaCompiler().run(null, null, null, javac) != 0) {
      throw new IllegalStateException("The programs that warm the compilers up did not compile.");
    }
  }
}
