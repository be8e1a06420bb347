import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions._
import org.apache.spark.sql.expressions.Window

object Q2 {
  def main(args: Array[String]) {
    val spark = SparkSession.builder.appName("Q2").getOrCreate()

    var df = spark.read.option("header", true).csv(args(0))
    val st = spark.read.option("header", true).csv(args(1))

    df = df.withColumn("duration", df("duration").cast("int"))
    df = df.filter(df("duration") >= 60).filter(df("duration") <= 86400)
    df = df.join(st, df("start_station") === st("station_id"), "inner")
    df = df.groupBy("district", "name").agg(count("trip_id") as "cnt", avg("duration") as "avg_sec")
    df = df.withColumn("avg_min", format_string("%.2f", col("avg_sec") / 60))

    val w = Window.partitionBy("district").orderBy(col("cnt").desc, col("name"))
    df = df.withColumn("rn", row_number.over(w)).where(col("rn") <= 3)
    df = df.orderBy("district", "rn").drop("rn", "avg_sec")
    df.show(20, false)
    df.coalesce(1).write.format("csv").option("delimiter", "\t").save(args(2))
  }
}
