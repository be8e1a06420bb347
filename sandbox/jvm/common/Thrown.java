package mapgrade;

import java.util.ArrayList;
import java.util.List;

/** Reports an exception, with each of its causes. */
final class Thrown {
  private static final int MOST_CAUSES = 10;
  private static final int MOST_FRAMES = 120;
  /** The last places are kept for the program's own calls, which may lie far below the top. */
  private static final int MOST_OTHER_FRAMES = 110;

  static void report(Throwable thrown, Object... keysAndValues) {
    Records.send("thrown", keysAndValues);
    Throwable cause = thrown;
    for (int count = 0; cause != null && count < MOST_CAUSES; count++) {
      Records.send(
          "cause",
          "type", cause.getClass().getName(),
          "message", messageOf(cause),
          "frame", frames(cause));
      cause = cause.getCause();
    }
  }

  /** Lists the innermost calls, each as its class, method and line. */
  static List<String> frames(Throwable thrown) {
    List<String> frames = new ArrayList<>();
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frames.size() < (MainCall.isOwn(frame) ? MOST_FRAMES : MOST_OTHER_FRAMES)) {
        String call = frame.getClassName() + " " + frame.getMethodName();
        frames.add(call + " " + frame.getLineNumber());
      }
    }
    return frames;
  }

  private static String messageOf(Throwable thrown) {
    try {
      return thrown.getMessage();
    } catch (RuntimeException | StackOverflowError error) { // the class may be the student's
      return null;
    }
  }
}
