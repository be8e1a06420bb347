import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs a tiny job in the working folder, so that the JVM loads the classes that jobs need. */
public final class TrialJob {
  public static void main(String[] unused) throws IOException, InterruptedException {
    Files.writeString(Path.of("input"), "b\t2\na\t1\n");
    String request =
        "-input input -output output -mapper cat -combiner cat -reducer cat"
            + " -D hadoop.tmp.dir=tmp -D mapreduce.jobtracker.staging.root.dir=staging";
    System.exit(Driver.run(Driver.job(request.split(" "))).equals("done") ? 0 : 1);
  }
}
