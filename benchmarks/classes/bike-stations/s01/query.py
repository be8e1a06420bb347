import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("sql").getOrCreate()
spark.read.csv(sys.argv[1], header=True, inferSchema=True).createOrReplaceTempView("trips")
spark.read.csv(sys.argv[2], header=True, inferSchema=True).createOrReplaceTempView("stations")

result = spark.sql("""
    SELECT district, name, num_trips, format_number(avg_minutes, 2)
    FROM (
        SELECT s.district, s.name, COUNT(*) AS num_trips, AVG(t.duration) / 60 AS avg_minutes,
               ROW_NUMBER() OVER (PARTITION BY s.district ORDER BY COUNT(*) DESC, s.name) AS rn
        FROM trips t
        JOIN stations s ON t.start_station = s.station_id
        WHERE t.duration BETWEEN 60 AND 86400
        GROUP BY s.district, s.name
    ) ranked
    WHERE rn <= 3
    ORDER BY district, rn
""")
result.write.csv(sys.argv[3], sep="\t")
spark.stop()
