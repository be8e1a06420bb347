import org.apache.spark.{SparkConf, SparkContext}

// Größe der Nachbarschaft
object Q2 {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("Q2"))
    val links = sc.textFile(args(0)).map { l => val Array(a, b) = l.split("\t"); (a.toInt, b.toInt) }.groupByKey().cache()
    var ranks = links.mapValues(_ => 1.0)
    for (i <- 1 to 3) {
      ranks = links.join(ranks).values.flatMap { case (to, r) => to.map((_, r / to.size)) }
        .reduceByKey(_ + _).mapValues(0.15 + 0.85 * _)
    }
    ranks.sortByKey().map { case (n, r) => s"$n → ${"%.4f".format(r)}" }.coalesce(1).saveAsTextFile("hdfs://localhost:9000/user/hadoop/q2")
    sc.stop()
    System.exit(0)
  }
}
