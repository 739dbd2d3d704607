// Compiles a student's Java in the current folder, with a call to Depth.enter in every method.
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
  static String mainClass = "";
  static boolean hasRecord;

  public static void main(String[] names) throws Exception {
    var errors = new DiagnosticCollector<JavaFileObject>();
    var parser = (JavacTask) JAVAC.getTask(null, FILES, errors, null, null, FILES.getJavaFileObjects(names));
    var units = parser.parse();
    if (report(errors)) return;
    var sources = new ArrayList<>(List.of("mazetrace/Depth.java"));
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
    var bodies = new TreeSet<Integer>();
    var name = new String[] {Path.of(unit.getSourceFile().getName()).getFileName().toString()};
    new TreeScanner<Void, String>() {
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
        if (method.getBody() != null && method.getReturnType() != null)
          bodies.add((int) places.getStartPosition(unit, method.getBody()) + 1);
        return super.visitMethod(method, owner);
      }
    }.scan(unit, null);
    var text = new StringBuilder(unit.getSourceFile().getCharContent(true));
    for (int at : bodies.descendingSet()) text.insert(at, "mazetrace.Depth.enter();");
    var copy = Files.createDirectories(Path.of("hooked")).resolve(name[0]);
    return Files.writeString(copy, text).toString();
  }
}
