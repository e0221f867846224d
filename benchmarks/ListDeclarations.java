import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** Prints, for each Java file under a folder, its path and the named types and the methods that javac's parser finds. */
public class ListDeclarations extends TreePathScanner<Void, StringBuilder> {
    public static void main(String[] args) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var manager = compiler.getStandardFileManager(null, null, null);
        List<Path> paths = Files.walk(Path.of(args[0])).filter(path -> path.toString().endsWith(".java")).toList();
        for (Path path : paths) {
            var task = (JavacTask) compiler.getTask(null, manager, null, null, null, manager.getJavaFileObjects(path));
            for (CompilationUnitTree unit : task.parse()) {
                var line = new StringBuilder(path.toString());
                new ListDeclarations().scan(unit, line);
                System.out.println(line);
            }
        }
    }

    @Override
    public Void visitClass(ClassTree type, StringBuilder line) {
        if (!type.getSimpleName().isEmpty()) {
            line.append('\t').append(type.getSimpleName());
        }
        return super.visitClass(type, line);
    }

    @Override
    public Void visitMethod(MethodTree method, StringBuilder line) {
        var owner = ((ClassTree) getCurrentPath().getParentPath().getLeaf()).getSimpleName();
        line.append('\t').append(method.getReturnType() == null ? owner : method.getName());
        line.append('/').append(method.getReturnType() == null ? "new" : method.getParameters().size());
        return super.visitMethod(method, line);
    }
}
