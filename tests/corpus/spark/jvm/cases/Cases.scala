package course

import java.io.PrintWriter

import scala.concurrent.duration.Duration
import scala.concurrent.{Await, ExecutionContext, Future}

import org.apache.spark.sql.functions._
import org.apache.spark.sql.{Encoders, Row, SparkSession}
import org.apache.spark.{SparkConf, SparkContext}

case class Person(name: String)

object Cases {
  var runs = 0
  val conf = new SparkConf().setMaster("spark://master:7077").set("spark.executor.memory", "64g")
  lazy val sc = new SparkContext(conf.setAppName("cases"))
  lazy val spark = SparkSession.builder.config(sc.getConf).getOrCreate()

  def main(args: Array[String]) {
    def people = spark.read.option("header", true).csv(args(1))
    args(0) match {
      case "older" => Older.examples(sc).foreach(println)
      case "state" =>
        runs += 1
        println(runs, sc.defaultParallelism, System.getProperty("left"))
        System.setProperty("left", "behind")
        Console.out.close()
      case "prints" =>
        sc.setLogLevel("INFO")
        println("before")
        sc.parallelize(1 to 4, 4).foreach { task =>
          print(task)
          Thread.sleep(if (task == 1) 200 else 0)
          println(" in a task")
        }
        System.out.print("Java, ")
        println("Scala")
      case "thread" =>
        new Thread(() => { Thread.sleep(100); println("after main") }).start()
      case "future" =>
        val ada = spark.createDataset(Seq(Person("ada")))(Encoders.product[Person])
        println(Await.result(Future(ada.first.name)(ExecutionContext.global), Duration.Inf))
      case "exit" =>
        try { print("before"); sys.exit() } finally println("never")
      case "exit 3" => sys.exit(3)
      case "exit in a task" => sc.parallelize(1 to 1).foreach(_ => System.exit(0))
      case "flow" =>
        val counts = Helpers.counts(sc.textFile(args(1)))
        counts.saveAsTextFile("counts")
      case "number" => sc.textFile(args(1)).map(Helpers.age).sum()
      case "match" => sc.textFile(args(1)).map { case "name,age" => 0 }.count()
      case "own class" => new Scaler(2).scaled(sc.parallelize(1 to 3)).count()
      case "context" =>
        val context = sc
        context.parallelize(1 to 3).map(n => context.parallelize(1 to n).count()).count()
      case "writer" =>
        val writer = new PrintWriter("rows.txt")
        sc.parallelize(1 to 3).foreach(writer.println)
      case "result" => sc.parallelize(1 to 3).map(new Scaler(_)).collect()
      case "column" => people.select("name", "agee").show()
      case "udf" => people.select(udf(Helpers.years _).apply(col("age"))).show()
      case "arrays" =>
        val row: Row = people.agg(sort_array(collect_list("name")) as "names").head
        println(row.getAs[Seq[String]]("names").mkString, row(0).asInstanceOf[Seq[String]].size)
    }
  }
}
