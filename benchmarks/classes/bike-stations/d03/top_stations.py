import sys
assert sys.version_info >= (3, 5)

from pyspark.sql import SparkSession, functions, types


def main(trips_dir, stations_dir, output):
    trips = spark.read.csv(trips_dir, header=True,
                           schema='trip_id string, station_id string, end_id string, started string, duration long, rider string')
    stations = spark.read.csv(stations_dir, header=True)

    usable = trips.where(trips['duration'] >= 60).where(trips['duration'] <= 24 * 60 * 60)
    totals = usable.groupby('station_id').agg(
        functions.count(functions.lit(1)).alias('n'),
        functions.sum('duration').alias('seconds'),
    )
    named = totals.join(functions.broadcast(stations), on='station_id')

    # no window needed: sort an array of structs and keep its head
    entry = functions.struct((-named['n']).alias('neg'), named['name'], (named['seconds'] / named['n'] / 60).alias('mean'))
    heads = named.groupby('district').agg(
        functions.slice(functions.sort_array(functions.collect_list(entry)), 1, 3).alias('best'))
    flat = heads.select('district', functions.explode('best').alias('s'))
    result = flat.select(
        flat['district'], flat['s.name'], -flat['s.neg'],
        flat['s.mean'].cast(types.DecimalType(10, 2)),
    )
    result.write.csv(output, sep='\t', mode='overwrite')


if __name__ == '__main__':
    spark = SparkSession.builder.appName('top stations').getOrCreate()
    assert spark.version >= '3.0'
    spark.sparkContext.setLogLevel('WARN')
    main(sys.argv[1], sys.argv[2], sys.argv[3])
