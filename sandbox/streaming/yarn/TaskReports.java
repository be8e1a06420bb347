import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.TaskAttemptContext;

/**
 * Stands in for the folder that wardens on one machine share: brings word of other tasks' failures
 * to a node, and sends a task's reports home. Only a committer runs before and after a whole task.
 */
public final class TaskReports extends FileOutputCommitter {
  static final String FOLDER = "mapgrade.folder";
  private static final String[] PARTS = {"reports", "written", "failures"};

  private FileSystem files;
  private Path remote;
  private File local;
  private volatile boolean ended;

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    super.setupTask(task);
    remote = new Path(task.getJobConf().get(FOLDER));
    files = remote.getFileSystem(task.getJobConf());
    local = new File("mapgrade-" + task.getTaskAttemptID());
    for (String part : PARTS) {
      Files.createDirectories(new File(local, part).toPath());
    }
    fetchFailures();
    Thread follower = new Thread(this::followFailures);
    follower.setDaemon(true);
    follower.start();
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
    ended = true;
    // Named for the task, so that one which YARN runs again replaces its first report.
    Path target = new Path(remote, "tasks/" + task.getTaskAttemptID().getTaskID());
    try (ZipOutputStream archive = new ZipOutputStream(files.create(target))) {
      for (String part : PARTS) {
        for (File file : new File(local, part).listFiles()) {
          archive.putNextEntry(new ZipEntry(part + "/" + file.getName()));
          if (file.isFile()) {
            Files.copy(file.toPath(), archive);
          }
        }
      }
    }
    for (String rank : new File(local, "failures").list()) {
      files.mkdirs(new Path(remote, "failures/" + rank));
    }
    return super.needsTaskCommit(task);
  }

  private void fetchFailures() throws IOException {
    for (FileStatus each : files.listStatus(new Path(remote, "failures"))) {
      new File(local, "failures/" + each.getPath().getName()).mkdir();
    }
  }

  private void followFailures() {
    try {
      while (!ended) {
        Thread.sleep(2000);
        fetchFailures();
      }
    } catch (IOException | InterruptedException error) {
      error.printStackTrace(); // the task then runs to its end, which changes no verdict
    }
  }
}
