// Compiles a student's Java in the current folder, with calls to Harness.java put in. No line moves.
// Prints a line for each error, or else the main class and whether a class holds data.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

public class Prepare {
  static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  static final Map<String, String> PATHS = Map.of(
      "File|FileReader|FileInputStream|RandomAccessFile|Paths.get|Path.of", "toRead",
      "FileWriter|FileOutputStream|PrintWriter|PrintStream|Formatter", "toWrite");
  static String mainClass = "";
  static boolean hasRecord;

  public static void main(String[] names) throws Exception {
    var errors = new DiagnosticCollector<JavaFileObject>();
    var parser = (JavacTask) JAVAC.getTask(null, FILES, errors, null, null, FILES.getJavaFileObjects(names));
    var units = parser.parse();
    if (report(errors)) return;
    var sources = new ArrayList<>(List.of("mazetrace/Harness.java"));
    for (var unit : units) sources.add(withHooks(unit, Trees.instance(parser).getSourcePositions()));
    var options = List.of("-d", "classes", "-proc:none");
    JAVAC.getTask(null, FILES, errors, options, null, FILES.getJavaFileObjectsFromStrings(sources)).call();
    if (!report(errors)) System.out.println("built\t" + mainClass + "\t" + hasRecord);
  }

  static boolean report(DiagnosticCollector<JavaFileObject> found) {
    var errors = found.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
    for (var error : errors) {
      var file = error.getSource() == null ? "" : Path.of(error.getSource().getName()).getFileName();
      var message = error.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
      System.out.println("error\t" + file + "\t" + error.getLineNumber() + "\t" + message);
    }
    return !errors.isEmpty();
  }

  // Returns the path of the copy, which is named after its public class, as a platform may rename a file.
  static String withHooks(CompilationUnitTree unit, SourcePositions places) throws Exception {
    var text = new StringBuilder(unit.getSourceFile().getCharContent(true));
    var added = new TreeMap<Long, String>(Comparator.reverseOrder());
    var name = new String[] {Path.of(unit.getSourceFile().getName()).getFileName().toString()};
    new TreeScanner<Void, String>() {
      void wrap(String before, long from, long to, String after) {
        added.merge(from, before, String::concat);
        added.merge(to, after, (outer, inner) -> inner + outer);
      }

      void redirect(Tree callee, List<? extends Tree> arguments) {
        var called = callee.toString().replaceAll("^java(\\.[a-z]+)+\\.", "");
        if (arguments.isEmpty() || text.toString().matches("(?s).*class\\s+" + called.replaceAll("\\W.*", "") + "\\b.*")) return;
        // These take a path in parts. The others take it first, and then their options.
        var last = arguments.get(called.matches("File|Path.*") ? arguments.size() - 1 : 0);
        PATHS.forEach((callees, hook) -> {
          if (called.matches(callees))
            wrap("mazetrace.Harness." + hook + "(", places.getStartPosition(unit, arguments.get(0)), places.getEndPosition(unit, last), ")");
        });
      }

      public Void visitNewClass(NewClassTree made, String owner) {
        redirect(made.getIdentifier(), made.getArguments());
        return super.visitNewClass(made, owner);
      }

      public Void visitMethodInvocation(MethodInvocationTree call, String owner) {
        redirect(call.getMethodSelect(), call.getArguments());
        return super.visitMethodInvocation(call, owner);
      }

      public Void visitMemberSelect(MemberSelectTree member, String owner) {
        if (member.toString().equals("System.in"))
          wrap("mazetrace.Harness.keyboard(", places.getStartPosition(unit, member), places.getEndPosition(unit, member), ")");
        return super.visitMemberSelect(member, owner);
      }

      public Void visitClass(ClassTree type, String outer) {
        var own = type.getSimpleName().toString();
        if (outer == null && type.getModifiers().getFlags().contains(Modifier.PUBLIC)) name[0] = own + ".java";
        for (var member : type.getMembers())
          if (member instanceof VariableTree field && !own.isEmpty())
            hasRecord |= !field.getModifiers().getFlags().contains(Modifier.STATIC);
        var inPackage = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        return super.visitClass(type, outer == null ? inPackage + own : outer + "$" + own);
      }

      public Void visitMethod(MethodTree method, String owner) {
        if (method.getName().contentEquals("main") && mainClass.isEmpty()) mainClass = owner;
        // A constructor has no return type, and must begin with its call of super.
        if (method.getBody() != null && method.getReturnType() != null) {
          long from = places.getStartPosition(unit, method.getBody());
          var enter = "{ mazetrace.Harness.enter(\"" + method.getName() + "#" + from + "\"); try ";
          wrap(enter, from, places.getEndPosition(unit, method.getBody()), " finally { mazetrace.Harness.leave(); } }");
        }
        return super.visitMethod(method, owner);
      }
    }.scan(unit, null);
    added.forEach((at, hook) -> text.insert(at.intValue(), hook));
    var copy = Files.createDirectories(Path.of("hooked")).resolve(name[0]);
    return Files.writeString(copy, text).toString();
  }
}
