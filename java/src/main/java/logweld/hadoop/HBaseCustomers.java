package logweld.hadoop;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import logweld.RowKeys;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.ClientTokenUtil;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.token.Token;

/** Customers through HBase's own client. No other class here needs that on the class path. */
final class HBaseCustomers implements Closeable {
  private final TableName name;
  private final byte[] family;
  private final byte[] qualifier;
  private final RowKeys keys;
  private final Connection connection;

  HBaseCustomers(Configuration conf) throws IOException {
    String[] column = conf.get(JobOptions.PREFIX + "hbase_column", "").split(":", 2);
    if (column.length != 2)
      throw new IllegalArgumentException("`hbase_column`: is needed, as FAMILY:QUALIFIER");
    name = TableName.valueOf(JobOptions.get(conf, "hbase_table"));
    family = Bytes.toBytes(column[0]);
    qualifier = Bytes.toBytes(column[1]);
    keys = new RowKeys(conf.get(JobOptions.PREFIX + "hbase_row_key", "plain"));
    connection = ConnectionFactory.createConnection(HBaseConfiguration.create(conf));
  }

  /**
   * On the driver: fails for a missing table or family, and gives the tasks the settings and the login that they need.
   */
  static void prepare(Job job) throws IOException {
    try (HBaseCustomers hbase = new HBaseCustomers(job.getConfiguration());
        Table table = hbase.connection.getTable(hbase.name)) {
      table.get(hbase.request("0"));
      Configuration found = hbase.connection.getConfiguration();
      HBaseConfiguration.merge(job.getConfiguration(), found);
      if (User.isHBaseSecurityEnabled(found)) {
        Token<?> token = ClientTokenUtil.obtainToken(hbase.connection);
        job.getCredentials().addToken(token.getService(), token);
      }
    }
  }

  /** A customer for each card, or "" if it has none. A failure throws: it is never a card with no customer. */
  List<String> find(List<String> cards) throws IOException {
    List<Get> requests = new ArrayList<>();
    for (String card : cards) requests.add(request(card));
    List<String> customers = new ArrayList<>();
    for (Result row : fetch(requests)) {
      byte[] value = row.getValue(family, qualifier);
      customers.add(value == null ? "" : Text.decode(value, 0, value.length, false));
    }
    return customers;
  }

  private Get request(String card) {
    return new Get(keys.of(card)).addColumn(family, qualifier);
  }

  private Result[] fetch(List<Get> requests) throws IOException {
    try (Table table = connection.getTable(name)) {
      return table.get(requests);
    } catch (IOException error) {
      // HBase's messages name rows, which hold card numbers.
      throw new IOException("HBase failed to read " + name + ": " + error.getClass().getName());
    }
  }

  @Override
  public void close() throws IOException {
    keys.close();
    connection.close();
  }
}
