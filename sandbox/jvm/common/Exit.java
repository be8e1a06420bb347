package mapgrade;

/** What a program's calls of System.exit are pointed at, so that they end its run and no more. */
public final class Exit {
  public static void exit(int status) {
    Throwable place = new Throwable();
    MainCall call = MainCall.latest;
    call.endAndStay(() -> call.reportExit(status & 0xff, place));
  }
}
