// Keeps a student's Java to the contract in ../contract.py. Of the search it reports only the calls.
package mazetrace;

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;

public class Harness {
  static final Path JOB = Path.of(System.getProperty("job"));
  static final StringBuilder UNSENT = new StringBuilder();
  static final Set<String> COPIES = new HashSet<>(Set.of(System.getProperty("maze_file")));
  static int depth, stepsLeft = Integer.getInteger("steps");

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> send("[]")));
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
      if (error instanceof OutOfMemoryError) end("memory", "");
      end(error instanceof StackOverflowError ? "recursion" : "error", error.toString().replaceAll("^(\\w+\\.)+", ""));
    });
  }

  public static void enter(String name) {
    if (++depth > 3 * Integer.getInteger("depth")) end("recursion", "");
    if (stepsLeft-- > 0) UNSENT.append("[{\"tag\":\"Called\",\"name\":\"" + name + "\",\"line\":0,\"text\":\"\",\"numbers\":[]}]\n");
  }

  public static void leave() {
    depth--;
    if (stepsLeft-- > 0) UNSENT.append("[{\"tag\":\"Returned\",\"text\":\"\",\"truth\":null}]\n");
  }

  public static InputStream keyboard(InputStream typed) {
    return Boolean.getBoolean("has_end_of_input") ? typed : new FilterInputStream(typed) {
      public int read() throws IOException { return unlessOver(super.read()); }
      public int read(byte[] into, int at, int most) throws IOException { return unlessOver(super.read(into, at, most)); }
    };
  }

  static int unlessOver(int read) {
    if (read < 0) end("input", "");
    return read;
  }

  // Anything but a name, such as a File, has been here already.
  public static <T> T toWrite(T other) { return other; }
  public static <T> T toRead(T other) { return other; }
  public static String toWrite(String path) { return path.replaceAll("(?s).*[\\\\/]", ""); }
  public static String toRead(Object folder, Object next, Object... rest) { return toRead("" + (rest.length > 0 ? rest[rest.length - 1] : next)); }

  public static String toRead(String path) {
    var name = toWrite(path);
    try {
      if (Pattern.compile(System.getProperty("never_maze")).matcher(name.toLowerCase()).find()) return name;
      if (!new File(name).exists() && COPIES.size() < Integer.getInteger("files") && COPIES.add(name)) Files.copy(JOB.resolve("maze"), Path.of(name));
      if (COPIES.contains(name)) send("[{\"tag\":\"Opened\"}]");
    } catch (IOException | InvalidPathException ignored) {} // the program then meets the error itself
    return name;
  }

  static void end(String kind, String message) {
    System.out.flush();
    var escaped = message.chars().mapToObj(symbol -> String.format("\\u%04x", symbol)).limit(300).toList();
    send("{\"kind\":\"" + kind + "\",\"message\":\"" + String.join("", escaped) + "\"}");
    Runtime.getRuntime().halt(0);
  }

  static synchronized void send(String message) {
    try {
      Files.writeString(JOB.resolve("messages"), UNSENT.append(message + "\n"), StandardOpenOption.APPEND);
      UNSENT.setLength(0);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
