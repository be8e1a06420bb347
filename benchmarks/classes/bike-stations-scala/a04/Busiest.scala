import org.apache.spark.rdd.RDD
import org.apache.spark.sql.SparkSession

object Busiest extends App {
  val spark = SparkSession.builder.appName("Busiest").getOrCreate()

  def rows(path: String): RDD[Array[String]] =
    spark.sparkContext.textFile(path)
      .mapPartitionsWithIndex((index, it) => if (index == 0) it.drop(1) else it)
      .map(_.split(",", -1).map(_.trim))

  val minutes = rows(args(0)).collect {
    case r if !r(1).isEmpty && !r(4).isEmpty && (60 to 86400).contains(r(4).toInt) => (r(1), r(4).toInt / 60.0)
  }
  val perDock = minutes.groupByKey().mapValues(ms => (ms.size, ms.sum / ms.size))

  val best = rows(args(1)).keyBy(_.head).join(perDock).values
    .map { case (dock, (n, mean)) => (dock.last, List((-n, dock(1), mean))) }
    .reduceByKey((xs, ys) => (xs ++ ys).sorted.take(3))
    .sortByKey()

  val lines = best.flatMap { case (district, docks) =>
    for ((n, name, mean) <- docks) yield Seq(district, name, -n, f"$mean%1.2f").mkString("\t")
  }
  lines.coalesce(1).saveAsTextFile(args(2))
  spark.stop()
}
