import org.apache.spark.sql.SparkSession

object StationsSQL {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("StationsSQL").getOrCreate()
    spark.read.option("header", "true").option("inferSchema", "true").csv(args(0)).createOrReplaceTempView("trips")
    spark.read.option("header", "true").option("inferSchema", "true").csv(args(1)).createOrReplaceTempView("stations")

    val query =
      """WITH counts AS (
        |  SELECT district, name, count(*) AS total, avg(duration / 60) AS minutes
        |  FROM trips JOIN stations ON start_station = station_id
        |  WHERE duration >= 60 AND duration <= 86400
        |  GROUP BY district, name
        |)
        |SELECT district, name, total, cast(minutes AS decimal(10, 2))
        |FROM (SELECT *, row_number() OVER (PARTITION BY district ORDER BY total DESC, name) AS r FROM counts)
        |WHERE r <= 3""".stripMargin

    spark.sql(query).write.option("delimiter", "\t").csv(args(2))
    spark.stop()
  }
}
