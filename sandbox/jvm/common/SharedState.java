package mapgrade;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;

/**
 * Looks for anything through which two map tasks in one JVM could disturb each other: a static
 * field that a task may change, or a file that it may write. In doubt, it finds one.
 */
final class SharedState extends TreePathScanner<Void, Void> implements TaskListener {
  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java\\.lang\\.(String|Integer|Long|Double|Float|Boolean|Character|Class.*)"
              + "|java\\.util\\.regex\\.Pattern|.*\\.(Logger|Log|Charset|DateTimeFormatter)");
  private static final Pattern WRITES_FILES =
      Pattern.compile(
          "java\\.io\\.(FileWriter|FileOutputStream|PrintWriter|PrintStream|RandomAccessFile)"
              + "|java\\.nio\\.file\\.Files|org\\.apache\\.hadoop\\.io\\.(SequenceFile|MapFile)");
  private static final Set<String> SHARING_METHODS =
      Set.of("create", "createNewFile", "delete", "rename", "setProperty", "define");
  private static final Set<String> READING_METHODS =
      Set.of("get", "contains", "containsKey", "size", "toString");

  private final Trees trees;
  private boolean isFound;

  SharedState(JavacTask task) {
    trees = Trees.instance(task);
  }

  boolean isFound() {
    return isFound;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
      TreePath type = trees.getPath(event.getTypeElement());
      if (type == null) {
        isFound = true;
      } else {
        scan(type, null);
      }
    }
  }

  @Override
  public Void visitIdentifier(IdentifierTree node, Void unused) {
    isFound |= isShared(getCurrentPath());
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree node, Void unused) {
    isFound |= isShared(getCurrentPath());
    return super.visitMemberSelect(node, unused);
  }

  private boolean isShared(TreePath use) {
    Element used = trees.getElement(use);
    if (used == null) {
      return false;
    }
    String name = used.getSimpleName().toString();
    if (used.getKind() == ElementKind.METHOD) {
      // A comparator is defined once for all tasks, even if main does it.
      return SHARING_METHODS.contains(name) && (name.equals("define") || !isInDriver(use));
    }
    if (used.getKind() == ElementKind.CLASS) {
      return WRITES_FILES.matcher(used.toString()).matches() && !isInDriver(use);
    }
    boolean isStaticField =
        used.getKind() == ElementKind.FIELD && used.getModifiers().contains(Modifier.STATIC);
    if (!isStaticField || name.equals("class") || isOfTheJdk(used) || isInDriver(use)) {
      return false;
    }
    return isAssigned(use) || !(isImmutable(used.asType()) || isOnlyRead(use));
  }

  /** Whether it stands directly in main, or in a Tool's run, where no task is running. */
  private static boolean isInDriver(TreePath use) {
    for (Tree outer : use) {
      if (outer instanceof LambdaExpressionTree) {
        return false;
      }
      if (outer instanceof MethodTree) {
        MethodTree method = (MethodTree) outer;
        return method.getName().toString().matches("main|run")
            && method.getParameters().size() == 1
            && method.getParameters().get(0).getType().toString().equals("String[]");
      }
    }
    return false;
  }

  private static boolean isAssigned(TreePath use) {
    Tree parent = use.getParentPath().getLeaf();
    if (parent instanceof AssignmentTree) {
      return ((AssignmentTree) parent).getVariable() == use.getLeaf();
    }
    if (parent instanceof CompoundAssignmentTree) {
      return ((CompoundAssignmentTree) parent).getVariable() == use.getLeaf();
    }
    return parent instanceof UnaryTree && parent.getKind().name().endsWith("CREMENT");
  }

  /** Whether the field's object is only handed to Hadoop to write, or asked for a plain value. */
  private boolean isOnlyRead(TreePath use) {
    TreePath parent = use.getParentPath();
    if (parent.getLeaf() instanceof MethodInvocationTree) {
      Element method = trees.getElement(parent);
      return method != null
          && method.getSimpleName().toString().matches("write|collect")
          && method.getEnclosingElement().toString().startsWith("org.apache.hadoop.");
    }
    Tree member = parent.getLeaf();
    return member instanceof MemberSelectTree
        && READING_METHODS.contains(((MemberSelectTree) member).getIdentifier().toString())
        && isImmutable(trees.getTypeMirror(parent.getParentPath()));
  }

  private static boolean isOfTheJdk(Element field) {
    return field.getEnclosingElement().toString().startsWith("java.");
  }

  private static boolean isImmutable(TypeMirror type) {
    return type != null
        && (type.getKind().isPrimitive() || IMMUTABLE.matcher(type.toString()).matches());
  }
}
