import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs many streaming jobs from one JVM. Each argument is a directory with the file `arguments`. Writes the file
 * `result` there: whether the job succeeded, then the group, name and value of each counter. NUL separates all fields.
 */
public class SubmitJobs extends StreamJob {
  public static void main(String[] directories) throws Exception {
    List<SubmitJobs> jobs = new ArrayList<>();
    for (String directory : directories) {
      SubmitJobs job = new SubmitJobs();
      String[] arguments = Files.readString(Path.of(directory, "arguments")).split("\0");
      if (ToolRunner.run(new Configuration(), job, arguments) != 0) {
        throw new IllegalArgumentException("Hadoop rejected the arguments in " + directory);
      }
      jobs.add(job);
    }
    for (int index = 0; index < directories.length; index++) {
      jobs.get(index).writeResult(Path.of(directories[index], "result"));
    }
    System.exit(0);
  }

  /** Does not wait, so that the jobs run concurrently. */
  @Override
  public int submitAndMonitorJob() throws IOException {
    running_ = new JobClient(new JobConf(jobConf_)).submitJob(jobConf_);
    return 0;
  }

  private void writeResult(Path path) throws IOException {
    running_.waitForCompletion();
    try (PrintWriter writer = new PrintWriter(Files.newBufferedWriter(path))) {
      writer.print(running_.isSuccessful());
      if (!running_.isSuccessful()) return;
      for (var group : running_.getCounters()) {
        for (var counter : group) {
          writer.print("\0" + group.getName() + "\0" + counter.getName() + "\0" + counter.getValue());
        }
      }
    }
  }
}
