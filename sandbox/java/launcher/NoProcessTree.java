package mapgrade;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/** Measures nothing. Hadoop's own class starts `getconf`, and reads all of /proc for each task. */
public final class NoProcessTree extends ResourceCalculatorProcessTree {
  public NoProcessTree(String root) {
    super(root);
  }

  @Override
  public void updateProcessTree() {}

  @Override
  public String getProcessTreeDump() {
    return "";
  }

  @Override
  public boolean checkPidPgrpidForMatch() {
    return true;
  }
}
