import java.nio.file.{Files, Paths}
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.sql.SQLContext

object Report {
  def main(args: Array[String]) {
    val sqlContext = new SQLContext(new SparkContext(new SparkConf().setAppName("report")))
    val limit = 3
    List("journey", "dock").zip(args).foreach { case (table, path) =>
      sqlContext.read.format("csv").option("header", "true").load(path).createTempView(table)
    }

    val busy = sqlContext.sql("select start_station id, count(duration) n, sum(duration) secs from journey " +
      "where int(duration) between 60 and 86400 and length(start_station) > 0 group by 1")
    busy.createTempView("busy")
    val placed = sqlContext.sql("select d.district, d.name, b.n, b.secs / (60 * b.n) m, " +
      "rank() over (partition by d.district order by b.n desc, d.name) p from dock d, busy b where d.station_id = b.id")
    placed.createTempView("placed")

    val text = new StringBuilder
    for (row <- sqlContext.sql(s"select * from placed where p <= $limit order by district, p").collect()) {
      text.append(row.getString(0)).append('\t').append(row.getString(1)).append('\t')
      text.append(row.getLong(2)).append('\t').append("%.2f\n".format(row.getDouble(3)))
    }
    Files.write(Paths.get(args(2)), text.toString.getBytes)
  }
}
