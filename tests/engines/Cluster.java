import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/** Runs HDFS and YARN in the working folder until it is killed. Once they are up, conf/core-site.xml leads to them. */
public final class Cluster {
  private Cluster() {}

  public static void main(String[] arguments) throws Exception {
    Configuration conf = new Configuration();
    conf.set("dfs.replication", "1");
    conf.set("dfs.namenode.fs-limits.min-block-size", "0");
    conf.set("yarn.nodemanager.disk-health-checker.enable", "false");
    conf.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
    conf.set("yarn.log-aggregation-enable", "false");
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, Path.of("hdfs").toAbsolutePath().toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn");
    yarn.init(conf);
    yarn.start();
    try (OutputStream out = Files.newOutputStream(Path.of("draft.xml"))) {
      yarn.getConfig().writeXml(out);
    }
    // Each part of Hadoop puts its own defaults above the files of the others.
    Path site = Files.createDirectories(Path.of("conf"));
    for (String part : List.of("hdfs", "yarn", "mapred"))
      Files.copy(Path.of("draft.xml"), site.resolve(part + "-site.xml"));
    Files.move(Path.of("draft.xml"), site.resolve("core-site.xml"));
    Thread.currentThread().join();
  }
}
