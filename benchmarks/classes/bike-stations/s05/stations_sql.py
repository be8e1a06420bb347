import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("Stations").getOrCreate()

spark.sql("CREATE TEMPORARY VIEW trips USING csv OPTIONS (path '{}', header 'true', inferSchema 'true')".format(sys.argv[1]))
spark.sql("CREATE TEMPORARY VIEW stations USING csv OPTIONS (path '{}', header 'true', inferSchema 'true')".format(sys.argv[2]))

spark.sql('''
    CREATE OR REPLACE TEMP VIEW totals AS
    SELECT st.district AS district, st.name AS station, x.n AS n, x.secs AS secs
    FROM stations AS st
    LEFT JOIN (SELECT start_station, COUNT(DISTINCT trip_id) AS n, AVG(duration) AS secs
               FROM trips
               WHERE duration > 59 AND duration < 86401
               GROUP BY start_station) AS x
      ON x.start_station = st.station_id
    WHERE x.n IS NOT NULL
''')

answer = spark.sql('''
    SELECT a.district, a.station, a.n, CAST(ROUND(a.secs / 60, 2) AS DECIMAL(9, 2))
    FROM totals a
    LEFT JOIN totals b
      ON a.district = b.district AND (b.n > a.n OR (b.n = a.n AND b.station < a.station))
    GROUP BY a.district, a.station, a.n, a.secs
    HAVING COUNT(b.station) <= 2
    ORDER BY a.district, a.n DESC, a.station
''')
answer.coalesce(1).write.options(delimiter="\t").csv(sys.argv[3])
