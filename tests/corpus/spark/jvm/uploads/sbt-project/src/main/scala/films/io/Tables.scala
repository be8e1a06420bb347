package films.io

import org.apache.spark.sql.{Dataset, Encoders, SparkSession}

final case class Movie(movieId: Int, title: String, genres: String)
final case class Rating(userId: Int, movieId: Int, rating: Double, timestamp: Long)

object Tables {
  def movies(path: String)(implicit spark: SparkSession): Dataset[Movie] = {
    import spark.implicits._
    spark.read.option("header", true).option("inferSchema", true).csv(path).as[Movie]
  }

  def ratings(path: String)(implicit spark: SparkSession): Dataset[Rating] = {
    val encoder = Encoders.product[Rating]
    spark.read.format("com.databricks.spark.csv").option("header", true).schema(encoder.schema).load(path).as(encoder)
  }
}
