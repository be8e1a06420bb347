package mapgrade;

/** What a program's calls of System.exit are pointed at, so that they end its run and no more. */
public final class Exit {
  public static void exit(int status) {
    Throwable place = new Throwable();
    MainCall call = MainCall.latest;
    call.endAndStay(
        () -> {
          Records.send("exit", "code", status & 0xff, "frame", Thrown.frames(place));
          call.reportExitInTask();
        });
  }
}
