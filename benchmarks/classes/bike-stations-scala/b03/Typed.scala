import org.apache.spark.sql.SparkSession

case class Ride(start_station: Option[String], duration: Option[Int])
case class Dock(station_id: String, name: String, district: String)
case class Line(district: String, name: String, count: Int, average: Double) {
  def render: String = f"$district%s\t$name%s\t$count%d\t$average%.2f"
}

object Typed {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.master("local").getOrCreate
    import spark.implicits._
    val options = Map("header" -> "true", "inferSchema" -> "true")

    val rides = spark.read.options(options).csv(args(0)).as[Ride]
      .filter(r => r.start_station.isDefined && r.duration.exists(d => 60 <= d && d <= 86400))
    val docks = spark.read.options(options).csv(args(1)).as[Dock]

    val lines = rides.joinWith(docks, rides("start_station") === docks("station_id"))
      .groupByKey(_._2)
      .mapGroups { (dock, pairs) =>
        val seconds = pairs.map(_._1.duration.get.toLong).toList
        Line(dock.district, dock.name, seconds.length, seconds.sum.toDouble / seconds.length / 60)
      }

    lines.groupByKey(_.district)
      .flatMapGroups((_, group) => group.toList.sortBy(l => (-l.count, l.name)).take(3))
      .map(_.render)
      .write.text(args(2))
  }
}
