import sys

from pyspark.sql import SparkSession

TOP = 3
SHORTEST, LONGEST = 60, 86400

QUERY = f"""
WITH usable AS (
  SELECT start_station AS station_id, CAST(duration AS DOUBLE) / 60.0 AS minutes
    FROM rides
   WHERE start_station <> ''
     AND CAST(duration AS INT) >= {SHORTEST}
     AND CAST(duration AS INT) <= {LONGEST}
), usage AS (
  SELECT station_id, COUNT(1) AS departures, MEAN(minutes) AS mean_minutes
    FROM usable
   GROUP BY station_id
), league AS (
  SELECT /*+ BROADCAST(docks) */ district, name, departures, mean_minutes,
         DENSE_RANK() OVER w AS place
    FROM usage INNER JOIN docks USING (station_id)
  WINDOW w AS (PARTITION BY district ORDER BY departures DESC, name)
)
SELECT printf('%s\\t%s\\t%d\\t%.2f', district, name, departures, mean_minutes) AS line
  FROM league
 WHERE place <= {TOP}
"""


def main(argv):
    spark = SparkSession.builder.appName("districts").getOrCreate()
    for view, path in zip(("rides", "docks"), argv):
        spark.read.option("header", True).csv(path).createTempView(view)
    spark.sql(QUERY).write.text(argv[2])


if __name__ == "__main__":
    main(sys.argv[1:])
