package comp.ass3

import org.apache.log4j.{Level, Logger}
import org.apache.spark._
import scala.io.Source

object Problem2 extends App {
  Logger.getLogger("org").setLevel(Level.OFF)
  Logger.getLogger("akka").setLevel(Level.OFF)
  System.setProperty("hadoop.home.dir", "C:\\winutils")

  val sc = new SparkContext("local[*]", "Problem2")
  val stop = Source.fromFile(args(0)).getLines.toSet
  val k = 8
  var calls = 0
  calls += 1

  val words = sc.textFile(args(1)).flatMap(_.toLowerCase split "\\W+").filter(w => w.nonEmpty && !stop(w))
  val top = words.countByValue.toSeq.sortBy { case (w, n) => (-n, w) } take k
  println(s"run $calls")
  for ((w, n) <- top) printf("%-10s %d\n", w, n)
  top.map(_._2) foreach println
  sys.exit(0)
}
