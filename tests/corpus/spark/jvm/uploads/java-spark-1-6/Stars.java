import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.DataFrame;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;

public class Stars {
	public static void main(String[] args) {
		JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("DataFrame of stars"));
		SQLContext sqlContext = new SQLContext(sc);
		DataFrame reviews = sqlContext.read().json(args[0]);
		reviews.registerTempTable("reviews");
		DataFrame means = sqlContext.sql("select business_id, round(avg(stars), 2) from reviews group by business_id order by 1");
		for (Row row : means.collectAsList()) {
			System.out.println(row.getString(0) + "," + row.getDouble(1));
		}
	}
}
