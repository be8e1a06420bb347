import org.apache.spark.ml.feature.OneHotEncoderEstimator
import org.apache.spark.sql.SparkSession
import org.unused.Thing

import scala.collection.mutable.ListBuffer
import scala.util.parsing.json.JSON

object Mistakes {
  def main(args: Array[String]) {
    val spark = SparkSession.builder.getOrCreate()
    val fine = spark.sparkContext.parallelize(ListBuffer(1).to[List])
    val count: Int = "many"
    val encoder = new OneHotEncoderEstimator()
    val parsed = JSON.parseFull("{}")
    val steps = 0.0 to 1.0 by 0.1
    val table = fine.toDF()
    spark.range(1).toDF().map(row => (row.getLong(0), 1))
    val lines = sc.textFile(args(0))
  }
}
