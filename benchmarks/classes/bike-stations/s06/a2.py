import sys
from pyspark.sql import SparkSession

def main():
    spark = SparkSession.builder.appName("A2").getOrCreate()

    trips = spark.read.option("header", "true").option("inferSchema", "true").csv(sys.argv[1])
    stations = spark.read.option("header", "true").option("inferSchema", "true").csv(sys.argv[2])
    trips.createOrReplaceTempView("trips")
    stations.createOrReplaceTempView("stations")

    query = """
    WITH station_stats AS (
        SELECT start_station, COUNT(*) AS trip_count, AVG(duration) / 60 AS avg_duration
        FROM trips
        WHERE start_station IS NOT NULL AND duration >= 60 AND duration <= 86400
        GROUP BY start_station
    ),
    ranked AS (
        SELECT s.district, s.name, ss.trip_count, ss.avg_duration,
               ROW_NUMBER() OVER (PARTITION BY s.district ORDER BY ss.trip_count DESC, s.name ASC) AS rank
        FROM station_stats ss
        JOIN stations s ON ss.start_station = s.station_id
    )
    SELECT district, name, trip_count, format_string('%.2f', avg_duration) AS avg_duration
    FROM ranked
    WHERE rank <= 3
    ORDER BY district, rank
    """
    spark.sql(query).coalesce(1).write.mode("overwrite").option("sep", "\t").csv(sys.argv[3])
    spark.stop()

if __name__ == "__main__":
    main()
