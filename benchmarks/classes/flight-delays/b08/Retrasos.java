import java.io.IOException;
import java.util.Collections;
import java.util.Hashtable;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;

public class Retrasos {
    public static class RetrasosMapper extends Mapper<Object, Text, Text, Text> {
        private static final String SEPARADOR = ",";

        public void map(Object clave, Text valor, Context contexto) throws IOException, InterruptedException {
            final String[] campos = valor.toString().split(SEPARADOR);
            // la cabecera no empieza por un digito
            if (Character.isDigit(campos[0].charAt(0)) && esValido(campos)) {
                float retraso = Float.parseFloat(campos[4]);
                retraso = (retraso + Math.abs(retraso)) / 2;
                contexto.write(new Text(campos[2].toUpperCase()), new Text(retraso + SEPARADOR + campos[1]));
            }
        }

        private boolean esValido(String[] campos) {
            return Integer.parseInt(campos[campos.length - 1]) == 0 && !"".equals(campos[campos.length - 2]);
        }
    }

    public static class RetrasosReducer extends Reducer<Text, Text, Text, Text> {
        public void reduce(Text clave, Iterable<Text> valores, Context contexto) throws IOException, InterruptedException {
            Hashtable<String, Float> suma = new Hashtable<>();
            List<String> vistos = new LinkedList<>();
            float acumulado = 0f;
            for (Text v : valores) {
                String[] p = v.toString().split(",");
                Float previo = suma.get(p[1]);
                suma.put(p[1], (previo == null ? 0f : previo) + Float.parseFloat(p[0]));
                vistos.add(p[1]);
                acumulado += Float.parseFloat(p[0]);
            }
            if (vistos.size() < 3) return;
            TreeMap<Float, TreeSet<String>> ranking = new TreeMap<>();
            for (String c : suma.keySet()) {
                float media = suma.get(c) / Collections.frequency(vistos, c);
                if (!ranking.containsKey(media)) ranking.put(media, new TreeSet<>());
                ranking.get(media).add(c);
            }
            String salida = vistos.size() + "\t" + String.format(Locale.US, "%.2f", acumulado / vistos.size());
            contexto.write(clave, new Text(salida + "\t" + ranking.lastEntry().getValue().first()));
        }
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        String[] otherArgs = new GenericOptionsParser(conf, args).getRemainingArgs();
        if (otherArgs.length != 2) {
            System.err.println("Usage: Retrasos <in> <out>");
            System.exit(2);
        }
        FileSystem.get(conf).delete(new Path(otherArgs[1]), true);
        Job job = Job.getInstance(conf, "word count");
        job.setJarByClass(Retrasos.class);
        job.setMapperClass(RetrasosMapper.class);
        job.setReducerClass(RetrasosReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.addInputPath(job, new Path(otherArgs[0]));
        FileOutputFormat.setOutputPath(job, new Path(otherArgs[1]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
