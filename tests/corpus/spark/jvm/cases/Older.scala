package course

import scala.collection.JavaConversions._
import scala.collection.immutable.TreeMap
import scala.collection.{breakOut, mutable}

import breeze.plot._
import org.apache.spark._
import org.apache.spark.rdd.{Gone, RDD}
import org.apache.spark.sql.functions._

/** What Scala 2.11 and Spark 1.6 took. */
object Older {
  object Longest extends AccumulatorParam[String] {
    def zero(start: String) = ""
    def addInPlace(one: String, other: String) = Seq(one, other).maxBy(_.length)
  }

  def last(numbers: Seq[Int]) = numbers.last

  def shout = udf((text: String) => text.toUpperCase)

  def greeting(user: String) = {
    import org.apache.spark.sql.functions._
    "hello " + user
  }

  def examples(sc: SparkContext): List[Any] = {
    val buffer = mutable.ArrayBuffer(1, 2, 3)
    val squares: Map[Int, Int] = buffer.map(n => n -> n * n)(breakOut)
    val halves: Array[Int] = List(2, 4).flatMap(n => Some(n / 2))(collection.breakOut)
    val list = new mutable.MutableList[Int]
    list += 7
    val table = new java.util.TreeMap[String, Int]
    table("b") = 2
    val names: java.util.List[String] = List("x", "y")
    val total = sc.accumulator(10.0)
    val longest = sc.accumulator("", "longest")(Longest)
    sc.parallelize(buffer).foreach { n => total += n; longest += "*" * n }
    val tallies: RDD[(Int, Map[Char, Int])] = sc.parallelize(Seq(1 -> "aab", 1 -> "b"))
      .mapValues(_.groupBy(identity).mapValues(_.length))
      .reduceByKey((one, other) => one ++ other.map { case (c, n) => c -> (n + one(c)) })
    List(
      last(buffer),
      List(buffer: _*),
      buffer.to[Set],
      buffer.to[mutable.ListBuffer],
      buffer.par.map(_ + 1).sum,
      buffer toList,
      squares(3),
      halves.deep,
      squares.filterKeys(_ > 1).mapValues(-_) + (0 -> 0),
      TreeMap((1 to 9).map(n => n -> n): _*).mapValues(_ * 2).values.mkString(" "),
      list.get(0),
      for ((key, value) <- table) yield key * value,
      sc.parallelize(names).collect.mkString,
      total.value,
      longest,
      List(1.5, 2.5).min(Ordering.Double.reverse),
      greeting("ada"),
      tallies.values.first.toList.sorted)
  }
}
