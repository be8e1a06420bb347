package comp.proj2

import org.apache.spark.SparkConf
import org.apache.spark.SparkContext

object Problem2 {
  def main(args: Array[String]) {
    val tripFile = args(0)
    val stationFile = args(1)
    val outputFolder = args(2)
    val conf = new SparkConf().setAppName("Problem2").setMaster("local")
    val sc = new SparkContext(conf)

    val trips = sc.textFile(tripFile).filter(!_.startsWith("trip_id")).map(_.split(",", -1))
      .filter(t => t(1).length > 0 && t(4).length > 0)
      .map(t => (t(1), t(4).toInt))
      .filter { case (_, d) => d >= 60 && d <= 86400 }
    val stations = sc.textFile(stationFile).filter(!_.startsWith("station_id")).map(_.split(","))
      .map(s => (s(0), (s(2), s(1))))

    // ((district, name), (seconds, count))
    val sums = trips.join(stations)
      .map { case (_, (d, key)) => (key, (d.toDouble, 1)) }
      .reduceByKey((x, y) => (x._1 + y._1, x._2 + y._2))

    val ordered = sums.map { case ((district, name), (total, count)) => (district, name, count, total / (count * 60)) }
      .sortBy(r => (r._1, -r._3, r._2))
      .collect()
    val top = ordered.groupBy(_._1).toArray.sortBy(_._1).flatMap(_._2.slice(0, 3))
    sc.parallelize(top, 1).map(r => "%s\t%s\t%d\t%.2f".format(r._1, r._2, r._3, r._4)).saveAsTextFile(outputFolder)
  }
}
