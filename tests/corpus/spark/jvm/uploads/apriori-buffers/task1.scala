import java.io._

import com.sun.xml.internal.bind.v2.TODO
import org.apache.spark.rdd.RDD
import org.apache.spark.{SparkConf, SparkContext}

import scala.collection.breakOut
import scala.collection.mutable
import scala.collection.mutable.{ArrayBuffer, ListBuffer}

object task1 {

  def pairsOf(items: Seq[String]): Seq[List[String]] = {
    val out = new ListBuffer[List[String]]
    for (c <- items.sorted.combinations(2)) out += c.to[List]
    return out
  }

  def frequent(counts: Map[List[String], Int], s: Double) = counts.filter(_._2 >= s).keys toList

  def apriori(part: Iterator[Set[String]], support: Int, total: Long): Iterator[List[String]] = {
    val baskets = part.toList
    val s = support.toDouble * baskets.size / total
    val found = mutable.MutableList[List[String]]()
    val singles = baskets.flatten.map(List(_)).groupBy(identity).mapValues(_.size)
    found ++= frequent(singles, s)
    val items = ArrayBuffer[String]()
    found.foreach(items += _.head)
    val counts: Map[List[String], Int] =
      pairsOf(items).map(p => p -> baskets.count(b => p.forall(b)))(breakOut)
    found ++= frequent(counts, s)
    found.iterator
  }

  def main(args: Array[String]): Unit = {
    val t0 = System.nanoTime
    val sc = new SparkContext(new SparkConf().setAppName("task1").setMaster("local[*]").set("spark.driver.memory", "4g"))
    sc.setLogLevel("ERROR")
    val support = args(0).toInt
    val baskets: RDD[Set[String]] = sc.textFile(args(1)).map(_.split(" ").toSet).cache()
    val total = baskets.count()
    val candidates = baskets.mapPartitions(apriori(_, support, total)).distinct().collect()
    val result = baskets.flatMap(b => candidates.par.filter(_.forall(b)).seq.map((_, 1)))
      .reduceByKey(_ + _).filter(_._2 >= support).keys.collect()
    val pw = new PrintWriter(new File(args(2)))
    pw.write("Frequent Itemsets:\n")
    result.sortBy(x => (x.size, x.mkString(","))).foreach(x => pw.write(x.mkString("('", "', '", "')\n")))
    pw.close
    println("Duration: " + (System.nanoTime - t0) / 1e9d)
  }
}
