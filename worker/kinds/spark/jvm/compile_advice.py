"""What to write in the place of code that does not compile, mostly as it is for an older Spark.

The first pattern that fits an error counts.
"""

from worker.kinds.compiled.compile_errors import Advice, javac_advice, what_can_be_imported

JAVA_RELEASE = 17

_GONE_FROM_MLLIB = {
    r"\bOneHotEncoderEstimator\b": "Since Spark 3 it is called `OneHotEncoder`.",
    r"\b(LinearRegression|RidgeRegression|Lasso)WithSGD\b": (
        "Spark 3 removed its training. Use `org.apache.spark.ml.regression.LinearRegression`."
    ),
    r"\bLogisticRegressionWithSGD\b": "Spark 3 removed it. Use `LogisticRegressionWithLBFGS`.",
    r"\bcomputeCost\b.*\bml\.clustering": "Spark 3 removed it. Use `model.summary.trainingCost`.",
}
_FOR_ENCODERS = (
    "Write `import spark.implicits._` after the session is made, and declare any case class "
    "outside the method that uses it."
)

SCALA_ADVICE: Advice = {
    **_GONE_FROM_MLLIB,
    r"json is not a member of package (scala\.)?util\.parsing": (
        "Scala no longer has this parser. Use `org.json4s.jackson.JsonMethods.parse`, or "
        "`spark.read.json`."
    ),
    r"Logging is not a member of package org\.apache\.spark": (
        "Spark 2 removed it. Take it out, or use `org.apache.log4j.Logger`."
    ),
    r"\bCanBuildFrom\b": "Scala 2.13 has `scala.collection.BuildFrom` in its place.",
    r"(LinkedList|Stack) is not a member of package (scala\.)?collection": (
        "Scala 2.13 removed it. Use `List` or `scala.collection.mutable.ArrayDeque`."
    ),
    r"value (to|until) is not a member of (Double|Float)": (
        "Scala 2.13 has no such range. Write `(BigDecimal(0) to 1 by 0.1).map(_.toDouble)`."
    ),
    r"value accumulable\w* is not a member": "Spark 3 removed it. Use `sc.collectionAccumulator`.",
    r"java\.util\.stream\.Stream\[String\]": (
        "A string's `lines` is now Java's method. Write `linesIterator`."
    ),
    r"value toArray is not a member of \S*RDD": "Spark 2 removed it. Write `collect()`.",
    r"value (toDF|toDS|\$) is not a member": _FOR_ENCODERS,
    r"Unable to find encoder|No TypeTag available": (
        f"{_FOR_ENCODERS} To map rows as Spark 1 did, write `df.rdd.map(...)`."
    ),
    r"value (reduceByKey|saveAsTextFile|sortBy\w*) is not a member of \S*\.(Dataset|DataFrame)": (
        "That is a method of RDDs. Put `.rdd` after the DataFrame."
    ),
    r"found ?: .*(Buffer|collection\.Seq|ArraySeq)\b.*required: .*\bSeq\b": (
        "In Scala 2.13 a `Seq` is immutable. Add `.toSeq` to the buffer."
    ),
    r"^not found: value (sc|spark|sqlContext)$": (
        "Only `spark-shell` makes it for you. Write `val spark = SparkSession.builder."
        "getOrCreate()`, and `val sc = spark.sparkContext`."
    ),
    r"^expected class or object definition": "Put the statements inside an object's `main`.",
    r"is already defined as (case )?(class|object|trait)": "Remove or rename one of the two.",
    r"is not a member of package|^not found: object": what_can_be_imported("Scala, the JDK, Spark"),
}

JAVA_ADVICE: Advice = {
    **_GONE_FROM_MLLIB,
    r"(to|of|with) (java\.util\.)?Iterator<|abstract method call.*FlatMapFunction": (
        "Since Spark 2, the function of a `flatMap` or `mapPartitions` returns an `Iterator`. If "
        "yours returns a list, add `.iterator()`, and declare any `call` as returning `Iterator`."
    ),
    r"symbol: (class Accumulator|method (int)?[aA]ccumulator)\b": (
        "Spark 3 removed it. Write `LongAccumulator count = sc.sc().longAccumulator()`, with "
        "`org.apache.spark.util.LongAccumulator`."
    ),
    r"com\.google\.common\.base\.Optional": (
        "Since Spark 2, outer joins give `org.apache.spark.api.java.Optional`. Import that one."
    ),
    r"Object cannot be converted to org\.apache\.spark\.sql\.Row\[\]": (
        "Since Spark 2, Java gets a DataFrame's rows from `collectAsList()` or `takeAsList(n)`."
    ),
    r"reference to \w+ is ambiguous.*org\.apache\.spark\.api\.java\.function": (
        "Cast the lambda to Spark's type for it, as in `(MapFunction<Row, String>) row -> ...`."
    ),
    **javac_advice("Spark", JAVA_RELEASE),
}
