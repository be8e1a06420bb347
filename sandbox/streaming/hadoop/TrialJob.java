import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs a tiny job in the working folder, so that the JVM loads the classes that jobs need. */
public final class TrialJob {
  public static void main(String[] unused) throws IOException, InterruptedException {
    try {
      UserGroupInformation.getLoginUser();
    } catch (IOException error) { // a container's user may have no name
      UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser("hadoop"));
    }
    Files.writeString(Path.of("input"), "b\t2\na\t1\n");
    String request =
        "-input input -output output -mapper cat -combiner cat -reducer cat"
            + " -D hadoop.tmp.dir=tmp -D mapreduce.jobtracker.staging.root.dir=staging";
    System.exit(Driver.run(Driver.job(request.split(" "))).equals("done") ? 0 : 1);
  }
}
