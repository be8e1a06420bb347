import org.apache.spark.SparkContext
import org.apache.spark.SparkContext._
import org.apache.spark.SparkConf

object WordCount {
  def main(args: Array[String]) {
    if (args.length < 2) {
      System.err.println("Usage: WordCount <in> <out>")
      System.exit(1)
    }
    val conf = new SparkConf().setAppName("wc").setMaster("local").set("spark.executor.memory", "8g")
    val sc = new SparkContext(conf)
    val counts = sc.textFile(args(0))
      .flatMap(line => line.toLowerCase.split("[\\s*$&#/\"'\\,.:;?!\\[\\](){}<>~\\-_]+"))
      .filter(_.length > 0)
      .map(w => (w, 1))
      .reduceByKey(_ + _)
    counts.map(x => x._1 + "\t" + x._2).saveAsTextFile(args(1))
  }
}
