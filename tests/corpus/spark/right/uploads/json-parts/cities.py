import sys
assert sys.version_info >= (3, 5)
from pyspark.sql import SparkSession, functions, types

review_schema = types.StructType([
    types.StructField('business_id', types.StringType()),
    types.StructField('user_id', types.StringType()),
    types.StructField('stars', types.DoubleType()),
    types.StructField('date', types.TimestampType()),
])

def main(reviews, businesses, output):
    r = spark.read.json(reviews, schema=review_schema)
    b = spark.read.json(businesses)
    joined = r.join(b.hint('broadcast'), on='business_id').cache()
    result = joined.groupby('city', functions.year('date').alias('year')).agg(
        functions.sort_array(functions.collect_set('user_id')).alias('users'),
        functions.struct(functions.max('stars').alias('best'), functions.min('hours.open').alias('opens')).alias('about'))
    result.explain()
    result.write.json(output, compression='gzip', mode='overwrite')

if __name__ == '__main__':
    spark = SparkSession.builder.appName('cities').getOrCreate()
    assert spark.version >= '3.0'
    spark.sparkContext.setLogLevel('WARN')
    sc = spark.sparkContext
    main(*sys.argv[1:])
