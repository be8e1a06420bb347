package course

import org.apache.spark.rdd.RDD

object Helpers {
  def counts(lines: RDD[String]): RDD[(String, Int)] =
    lines.map(line => (line, 1)).reduceByKey(_ + _)

  def age(line: String): Int = if (line.startsWith("name")) 0 else years(line.split(",")(1))

  def years(text: String): Int = text.toInt
}

class Scaler(factor: Int) {
  def scaled(numbers: RDD[Int]): RDD[Int] = numbers.map(_ * factor)
}
