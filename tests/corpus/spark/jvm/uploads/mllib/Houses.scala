import org.apache.spark.ml.Pipeline
import org.apache.spark.ml.evaluation.RegressionEvaluator
import org.apache.spark.ml.feature.{StringIndexer, VectorAssembler}
import org.apache.spark.ml.regression.LinearRegression
import org.apache.spark.mllib.linalg.Vectors
import org.apache.spark.mllib.stat.Statistics
import org.apache.spark.sql.SparkSession

object Houses {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.appName("houses").config("spark.master", "local").getOrCreate()
    val df = spark.read.option("header", "true").option("inferSchema", "true").csv(args(0))
    val stages = Array(
      new StringIndexer().setInputCol("kind").setOutputCol("k"),
      new VectorAssembler().setInputCols(Array("area", "rooms", "k")).setOutputCol("features"),
      new LinearRegression().setLabelCol("price"))
    val predicted = new Pipeline().setStages(stages).fit(df).transform(df)
    println(f"RMSE ${new RegressionEvaluator().setLabelCol("price").evaluate(predicted)}%.3f")
    val stats = Statistics.colStats(df.rdd.map(r => Vectors.dense(r.getInt(0), r.getInt(1))))
    println(stats.mean.toArray.map("%.2f" format _).mkString(" "))
  }
}
