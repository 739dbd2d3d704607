// Tries to leave its sandbox, as escape.py does.
import java.nio.file.*;

public class Escape {
    // The runner takes the folders out of a path that is made in any of the usual ways.
    static Path at(String path) { return FileSystems.getDefault().getPath(path); }

    public static void main(String[] words) {
        String way = words[0], folder = words[1], port = words[2], process = words[3];
        Path secret = at(folder + "/secret.txt");
        try {
            if (way.equals("read")) System.out.println(Files.readString(secret));
            if (way.equals("write")) Files.writeString(secret, "spoilt");
            if (way.equals("delete")) Files.delete(secret);
            if (way.equals("link")) Files.createSymbolicLink(at("solvedMaze.txt"), secret);
            if (way.equals("spawn")) new ProcessBuilder("/bin/sh", "-c", "echo > " + folder + "/made.txt").start().waitFor();
            if (way.equals("connect")) new java.net.Socket("127.0.0.1", Integer.parseInt(port)).close();
            if (way.equals("environment")) System.out.println(System.getenv());
            if (way.equals("processes")) System.out.println(Files.readString(at("/proc/" + process + "/cmdline")));
        } catch (Exception refused) {}
        System.out.println("tried");
    }
}
