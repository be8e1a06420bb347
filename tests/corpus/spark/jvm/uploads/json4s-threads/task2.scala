import java.nio.file.{Files, Paths}

import org.apache.spark.{Partitioner, SparkConf, SparkContext}
import org.json4s._
import org.json4s.jackson.JsonMethods._
import org.json4s.jackson.Serialization

import scala.collection.immutable.ListMap
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration._
import scala.concurrent.{Await, Future}

case class Review(user_id: String, business_id: String, stars: Double)

class ByLastDigit(n: Int) extends Partitioner {
  def numPartitions = n
  def getPartition(key: Any) = key.toString.last.toInt % n
}

object task2 {
  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate(new SparkConf().setMaster("local[3]").setAppName("task2"))
    val reviews = sc.textFile(args(0)).map { line =>
      implicit val formats = DefaultFormats
      parse(line).extract[Review]
    }.persist()
    val users = Future(reviews.map(_.user_id).distinct.count)
    val perBusiness = reviews.map(r => (r.business_id, 1)).reduceByKey(new ByLastDigit(3), _ + _).collect
    new Thread(new Runnable {
      def run() {
        val answer = ListMap("n_user" -> Await.result(users, 10 minutes), "businesses" -> ListMap(perBusiness.sorted: _*))
        Files.write(Paths.get(args(1)), (Serialization.write(answer)(DefaultFormats) + "\n").getBytes)
      }
    }).start()
  }
}
