package course.logs

import org.apache.spark.{SparkConf, SparkContext}

object Traffic {
  def main(args: Array[String]) {
    val sc = new SparkContext(new SparkConf().setAppName("Traffic by page").setMaster("local"))
    sc.textFile(args(0))
      .map(_.split(" "))
      .filter(fields => fields.length == 10 && fields(8).toInt < 400)
      .map { fields =>
        val size = if (fields(9) == "-") 0L else fields(9).toLong
        (fields(6).takeWhile(_ != '?'), (1L, size, size))
      }
      .reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2, a._3 max b._3))
      .map { case (page, (requests, total, largest)) => s"$page\t$requests\t$total\t$largest" }
      .saveAsTextFile(args(1))
    sc.stop()
  }
}
