package edu.uni.hw1.steps;

import edu.uni.hw1.model.Sale;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

public class SaleMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
        try {
            Sale sale = new Sale(value.toString());
            context.write(new Text(sale.city), new IntWritable(sale.amount));
        } catch (NumberFormatException header) {
            header.printStackTrace();
        }
    }
}
