import org.apache.log4j.{Level, Logger}
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.util.StatCounter
import scala.collection.mutable.ListBuffer

object Docks {
  val Shortest = 60
  val Longest = 60 * 60 * 24

  def durations(lines: Iterator[String]): Iterator[(String, Double)] = {
    val kept = new ListBuffer[(String, Double)]()
    lines.foreach { line =>
      val cols = line.split(',')
      try {
        val secs = cols(4).toDouble
        if (cols(1) != "" && !(secs < Shortest || secs > Longest)) kept += ((cols(1), secs))
      } catch {
        case e: NumberFormatException => ()
      }
    }
    kept.iterator
  }

  def main(argv: Array[String]): Unit = {
    Logger.getLogger("org").setLevel(Level.OFF)
    val sc = SparkContext.getOrCreate(new SparkConf().setAppName("docks"))
    val stats = sc.textFile(argv(0)).mapPartitions(durations)
      .combineByKey((v: Double) => StatCounter(v), (s: StatCounter, v: Double) => s.merge(v), (s: StatCounter, t: StatCounter) => s.merge(t))
    val info = sc.textFile(argv(1)).map { l =>
      val Array(id, name, district) = l.split(',')
      (id, (name, district))
    }
    val byDistrict = info.join(stats).map(_._2).groupBy(_._1._2)
    val out = byDistrict.flatMap { group =>
      val alphabetical = group._2.toVector.sortBy(_._1._1)
      alphabetical.sortBy(_._2.count)(Ordering[Long].reverse).take(3)
    }
    out.map(e => s"${e._1._2}\t${e._1._1}\t${e._2.count}\t" + "%.2f".format(e._2.mean / 60)).saveAsTextFile(argv(2))
  }
}
