package edu.example.bigdata

import org.apache.hadoop.fs.{FileSystem, Path}
import org.apache.spark.sql.{DataFrame, SQLContext}
import org.apache.spark.{Accumulator, SparkConf, SparkContext}

import scala.collection.JavaConversions._

object Ratings {
  case class Rating(user: Int, movie: Int, stars: Double)

  def best(sqlContext: SQLContext, least: Int): DataFrame =
    sqlContext.sql(s"SELECT movie, COUNT(*) AS n, ROUND(AVG(stars), 2) AS mean FROM ratings GROUP BY movie HAVING n >= $least ORDER BY mean DESC, movie")

  def main(argv: Array[String]) {
    val sc = new SparkContext(new SparkConf().setAppName("Ratings").setMaster("yarn-client"))
    val sqlContext = new SQLContext(sc)
    import sqlContext.implicits._

    FileSystem.get(sc.hadoopConfiguration).delete(new Path(argv(1)), true)
    val skipped: Accumulator[Int] = sc.accumulator(0, "skipped")
    val ratings = sc.textFile(argv(0)).filter { line =>
      if (line.startsWith("userId")) skipped += 1
      !line.startsWith("userId")
    }.map(_.split(",")).map(p => Rating(p(0).toInt, p(1).toInt, p(2).toDouble)).cache()
    ratings.count
    ratings.toDF.registerTempTable("ratings")

    val lines = new java.util.ArrayList[String]()
    lines.add("skipped " + skipped.value)
    for (row <- best(sqlContext, 5).collectAsList) lines.add(row.mkString("\t"))
    sc.parallelize(lines, 1).saveAsTextFile(argv(1))
    sc.stop
  }
}
