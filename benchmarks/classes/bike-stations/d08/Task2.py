import sys
from pyspark.sql import SparkSession, Window
from pyspark.sql.functions import split, trim, when, concat_ws, dense_rank, expr
from pyspark.sql.functions import sum as total

class Task2:
    def table(self, spark, path, columns):
        text = spark.read.text(path)
        pieces = split(text.value, ",")
        for position, title in columns.items():
            text = text.withColumn(title, trim(pieces.getItem(position)))
        return text.drop("value")

    def run(self, tripPath, stationPath, outputPath):
        spark = SparkSession.builder.master("local").appName("Task2").getOrCreate()
        a = self.table(spark, tripPath, {1: "id", 4: "secs"})
        b = self.table(spark, stationPath, {0: "id", 1: "station", 2: "area"})
        a = a.withColumn("secs", a.secs.cast("double"))
        a = a.withColumn("ok", when(a.secs < 60, 0).when(a.secs <= 86400, 1).otherwise(0))
        g = a.groupBy("id").agg(total("ok").alias("k"), total(a.ok * a.secs).alias("t"))
        g = b.join(g, "id", "left").filter("k > 0")
        g = g.withColumn("r", dense_rank().over(Window.partitionBy("area").orderBy(-g.k, g.station)))
        g = g.filter(g.r.isin(1, 2, 3)).sort("area", "r")
        g = g.select(concat_ws("\t", "area", "station", "k", expr("cast(t / k / 60 as decimal(8,2))")))
        g.write.format("text").save(outputPath)
        spark.stop()

if __name__ == "__main__":
    if len(sys.argv) != 4:
        print("Wrong inputs")
        sys.exit(-1)
    Task2().run(sys.argv[1], sys.argv[2], sys.argv[3])
