import org.apache.spark.sql.{DataFrame, SaveMode, SparkSession}
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions.{col, concat_ws, desc, lit, mean, rank, sum}
import org.apache.spark.sql.types._

object Main {
  private val schema = new StructType()
    .add("trip", StringType).add("station_id", StringType).add("destination", StringType)
    .add("when", StringType).add("seconds", LongType).add("rider", StringType)

  private def clean(df: DataFrame): DataFrame = df.na.drop(Seq("station_id")).where(col("seconds").between(60, 86400))

  private def podium(df: DataFrame): DataFrame = {
    val byUse = Window.partitionBy(col("district")).orderBy(desc("n"), col("name"))
    df.withColumn("place", rank().over(byUse)).where("place < 4")
  }

  def main(args: Array[String]): Unit = {
    require(args.length == 3, "trips stations output")
    val session = SparkSession.builder().getOrCreate()
    val rides = session.read.format("csv").schema(schema).option("header", value = true).load(args(0))
    val docks = session.read.format("csv").option("header", value = true).load(args(1))

    val usage = clean(rides).join(docks, Seq("station_id"))
      .groupBy(col("district"), col("name"))
      .agg(sum(lit(1)).alias("n"), mean(col("seconds") / 60.0).cast(DecimalType(12, 2)).alias("m"))

    podium(usage).sort("district", "place")
      .select(concat_ws("\t", col("district"), col("name"), col("n"), col("m")))
      .repartition(1).write.mode(SaveMode.Overwrite).text(args(2))
  }
}
