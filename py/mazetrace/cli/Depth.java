// Called as each of a student's methods begins. If asked to, it reports the deepest recursion.
package mazetrace;

import java.nio.file.*;

public class Depth {
  static final String REPORT = System.getProperty("mazetrace.depth");
  static final int DEEP_ENOUGH = 100;
  static long deepest = 1;
  static int looksLeft = 20_000;

  public static void enter() {
    if (REPORT == null || deepest >= DEEP_ENOUGH || looksLeft-- < 0) return;
    var stack = StackWalker.getInstance().walk(frames -> frames.skip(1).toList());
    var top = stack.get(0);
    long depth = stack.stream()
        .filter(each -> each.getMethodName().equals(top.getMethodName()))
        .filter(each -> each.getDescriptor().equals(top.getDescriptor()))
        .count();
    if (depth <= deepest) return;
    deepest = depth;
    try {
      Files.writeString(Path.of(REPORT), top.getMethodName() + " " + depth);
    } catch (java.io.IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
  }
}
