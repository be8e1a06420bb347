package edu.example;

import static org.apache.spark.sql.functions.*;

import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.*;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

public class Zones {
    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder().appName("Zones").master("local").getOrCreate();
        spark.udf().register("shout", (UDF1<String, String>) s -> s == null ? "?" : s.toUpperCase(), DataTypes.StringType);
        Dataset<Trip> trips = spark.read().option("header", true).csv(args[0])
            .select(col("zone"), col("fare").cast("double")).na().fill(0)
            .map((MapFunction<Row, Trip>) r -> Trip.of(r.getString(0), r.getDouble(1)), Encoders.bean(Trip.class));
        trips.groupBy(callUDF("shout", col("zone")).as("zone")).agg(sum("fare").as("fares")).write().json(args[1]);
        spark.stop();
    }
}
