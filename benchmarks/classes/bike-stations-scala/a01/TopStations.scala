import org.apache.spark.SparkContext
import org.apache.spark.SparkContext._
import org.apache.spark.SparkConf

object TopStations {
  def main(args: Array[String]) {
    val conf = new SparkConf().setAppName("TopStations").setMaster("local")
    val sc = new SparkContext(conf)

    val tripLines = sc.textFile(args(0))
    val header = tripLines.first()
    val trips = tripLines.filter(line => line != header).map(line => line.split(",", -1))
    val valid = trips.filter(x => x(1) != "" && x(4) != "").filter(x => x(4).toInt >= 60 && x(4).toInt <= 86400)
    val totals = valid.map(x => (x(1), (1, x(4).toLong))).reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2))

    val stations = sc.textFile(args(1)).map(line => line.split(",")).map(x => (x(0), (x(1), x(2))))

    val result = totals.join(stations)
      .map(x => (x._2._2._2, (x._2._2._1, x._2._1._1, x._2._1._2.toDouble / x._2._1._1 / 60)))
      .groupByKey()
      .flatMapValues(v => v.toList.sortBy(s => (-s._2, s._1)).take(3))
      .map(x => x._1 + "\t" + x._2._1 + "\t" + x._2._2 + "\t" + "%.2f".format(x._2._3))
    result.saveAsTextFile(args(2))
    sc.stop()
  }
}
