import org.apache.spark.sql._
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types._

import scala.collection.mutable.{ListBuffer, WrappedArray}

object Cities {
  val spark = SparkSession.builder.master("local").getOrCreate
  import spark.implicits._

  def main(args: Array[String]) = {
    val business = spark.read.json(args(0))
    val joined = udf((names: Seq[String]) => names.sorted.mkString("+"))
    val byCity = business.groupBy("city").agg(collect_list("business_id") as "ids", first("categories") as "kinds")
    val rows = ListBuffer[(String, Int)]()
    byCity.orderBy("city").collect.foreach { row =>
      val ids = row.getAs[Seq[String]]("ids")
      val kinds = row.getAs[WrappedArray[String]]("kinds")
      rows += ((row.getString(0), ids.size * 10 + kinds.size))
    }
    rows.toDF("city", "score").show(false)
    business.select($"business_id", joined($"categories") as "kinds").sort("business_id").show()
    business.count
  }
}
