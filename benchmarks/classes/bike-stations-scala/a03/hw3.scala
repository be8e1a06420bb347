import org.apache.spark._
import java.io._
import scala.collection.mutable
import scala.io.Source

object hw3 {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local[*]", "hw3")
    sc.setLogLevel("ERROR")

    val names = mutable.HashMap[String, String]()
    val areas = mutable.HashMap[String, String]()
    for (line <- Source.fromFile(args(1)).getLines().drop(1)) {
      val p = line.split(",")
      names(p(0)) = p(1)
      areas(p(0)) = p(2)
    }

    val data = sc.textFile(args(0)).map(_.split(",", -1)).filter(_(4).matches("\\d+")).map(r => (r(1), r(4).toDouble)).filter(r => r._2 > 59 && r._2 < 86401).cache()
    val counts = data.countByKey()
    val sums = data.reduceByKey(_ + _).collect().toMap

    val writer = new PrintWriter(new File(args(2)))
    for (area <- areas.values.toSet.toList.sorted) {
      var ids = counts.keys.filter(id => areas.getOrElse(id, "") == area).toList
      ids = ids.sortWith((a, b) => if (counts(a) == counts(b)) names(a) < names(b) else counts(a) > counts(b))
      var i = 0
      while (i < 3 && i < ids.length) {
        val id = ids(i)
        writer.write(area + "\t" + names(id) + "\t" + counts(id) + "\t" + "%.2f".format(sums(id) / counts(id) / 60) + "\n")
        i += 1
      }
    }
    writer.close()
  }
}
