package edu.example.bigdata

import org.apache.spark.{SparkConf, SparkContext}
import scala.util.Try

case class Trip(origin: String, seconds: Int)
case class Usage(name: String, rides: Long, minutes: Double)

object Task2 {
  def parse(line: String): Option[Trip] = line.split(",", -1) match {
    case Array(_, origin, _, _, duration, _) if origin.nonEmpty => Try(duration.toInt).toOption.map(d => Trip(origin, d))
    case _ => None
  }

  def plausible(trip: Trip): Boolean = trip.seconds >= 60 && trip.seconds <= 24 * 3600

  def main(args: Array[String]): Unit = {
    val Array(tripsPath, stationsPath, outputPath) = args
    val sc = new SparkContext(new SparkConf().setAppName("Task2"))
    val docks = sc.broadcast(sc.textFile(stationsPath).map(_.split(",")).map(f => f(0) -> (f(2), f(1))).collectAsMap())

    sc.textFile(tripsPath)
      .flatMap(parse)
      .filter(plausible)
      .map(t => t.origin -> t.seconds)
      .aggregateByKey((0L, 0L))({ case ((n, sum), s) => (n + 1, sum + s) }, { case ((n1, s1), (n2, s2)) => (n1 + n2, s1 + s2) })
      .flatMap { case (id, (n, sum)) =>
        docks.value.get(id).map { case (district, name) => district -> Usage(name, n, sum / 60.0 / n) }
      }
      .groupByKey()
      .flatMap { case (district, all) =>
        all.toSeq.sortBy(u => (-u.rides, u.name)).take(3).map(u => f"$district\t${u.name}\t${u.rides}\t${u.minutes}%.2f")
      }
      .saveAsTextFile(outputPath)
  }
}
