import org.apache.spark.rdd.RDD
import org.apache.spark.sql.DataFrame

import scala.collection.mutable.ArrayBuffer

object MoreMistakes extends App {
  def print(table: DataFrame) = table.foreachPartition(rows => rows.foreach(println))
  def all(numbers: RDD[Int]) = numbers.toArray()
  def save(table: DataFrame) = table.saveAsTextFile("out")
  def grouped(numbers: RDD[ArrayBuffer[Int]]): RDD[Seq[Int]] = numbers
  def first(text: String) = text.lines.next()
}
