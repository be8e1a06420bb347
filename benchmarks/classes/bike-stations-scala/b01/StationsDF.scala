import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._

object StationsDF {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("StationsDF").master("local[*]").getOrCreate()
    import spark.implicits._

    val trips = spark.read.option("header", "true").option("inferSchema", "true").csv(args(0))
    val stations = spark.read.option("header", "true").option("inferSchema", "true").csv(args(1))

    val stats = trips
      .filter($"start_station".isNotNull && $"duration" >= 60 && $"duration" <= 86400)
      .groupBy("start_station")
      .agg(count("*").as("trips"), (avg("duration") / 60).as("minutes"))

    val window = Window.partitionBy("district").orderBy($"trips".desc, $"name".asc)

    stats.join(stations, $"start_station" === $"station_id")
      .withColumn("rank", row_number().over(window))
      .filter($"rank" <= 3)
      .select($"district", $"name", $"trips", format_number($"minutes", 2))
      .write.option("sep", "\t").csv(args(2))

    spark.stop()
  }
}
