package films

import films.io.Tables
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._

object Genres {
  def main(args: Array[String]): Unit = {
    val Array(moviesPath, ratingsPath, out) = args
    implicit val spark: SparkSession = SparkSession.builder().appName("genres").master("local[4]")
      .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer").getOrCreate()
    import spark.implicits._

    val year = udf((title: String) => title.takeRight(5).take(4))
    val means = Tables.ratings(ratingsPath).groupByKey(_.movieId)
      .mapGroups((id, rs) => { val all = rs.map(_.rating).toList; (id, all.sum / all.size) })
      .toDF("movieId", "mean")
    Tables.movies(moviesPath).join(means, "movieId")
      .withColumn("genre", explode(split('genres, "\\|")))
      .withColumn("place", row_number().over(Window.partitionBy("genre").orderBy($"mean".desc, $"movieId")))
      .where($"place" <= 2)
      .select($"genre", $"place", $"title", year($"title").cast("int").as("year"), $"title".cast("int").as("none"), round($"mean", 2).as("mean"))
      .repartition(1).write.mode("overwrite").option("header", "true").csv(out)
    spark.close()
  }
}
