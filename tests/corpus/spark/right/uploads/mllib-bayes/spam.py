import sys
from pyspark import SparkConf, SparkContext
from pyspark.mllib.classification import NaiveBayes
from pyspark.mllib.evaluation import MulticlassMetrics
from pyspark.mllib.feature import HashingTF
from pyspark.mllib.regression import LabeledPoint

sc = SparkContext(conf=SparkConf().setMaster("local[2]").set("spark.driver.memory", "4g"))
tf = HashingTF(256)
rows = sc.textFile(sys.argv[1]).map(lambda l: l.split("\t"))
points = rows.map(lambda r: LabeledPoint(r[0] == "spam", tf.transform(r[1].split())))
model = NaiveBayes.train(points, 1.0)
both = points.map(lambda p: (float(model.predict(p.features)), p.label))
print("Accuracy = " + str(MulticlassMetrics(both).accuracy))
for text in ["free cash now", "see notes at home"]:
    print(text, "->", int(model.predict(tf.transform(text.split()))))
