import sys
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.evaluation import RegressionEvaluator
from pyspark.ml.feature import StringIndexer, VectorAssembler
from pyspark.ml.regression import LinearRegression
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("prices").getOrCreate()
data = spark.read.csv(sys.argv[1], header=True, inferSchema=True)
train, test = data.randomSplit([0.75, 0.25], seed=42)
pipeline = Pipeline(stages=[
    StringIndexer(inputCol="kind", outputCol="k", stringOrderType="alphabetAsc"),
    VectorAssembler(inputCols=["area", "rooms", "k"], outputCol="features"),
    LinearRegression(labelCol="price"),
])
pipeline.fit(train).write().overwrite().save("price-model")
model = PipelineModel.load("price-model")
print("rows", train.count(), test.count())
print("weights", [round(float(w), 3) for w in model.stages[-1].coefficients])
print("rmse %.3f" % RegressionEvaluator(labelCol="price").evaluate(model.transform(test)))
