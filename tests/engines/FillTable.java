import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;

/** Makes HBase's table `cards`, with f1:customer from the lines KEY,CUSTOMER of standard input. */
public final class FillTable {
  private FillTable() {}

  public static void main(String[] arguments) throws Exception {
    TableName name = TableName.valueOf("cards");
    try (Connection hbase = ConnectionFactory.createConnection(HBaseConfiguration.create())) {
      hbase.getAdmin().createTable(
          TableDescriptorBuilder.newBuilder(name).setColumnFamily(ColumnFamilyDescriptorBuilder.of("f1")).build());
      hbase.getTable(name).put(new BufferedReader(new InputStreamReader(System.in, UTF_8))
              .lines()
              .map(line -> line.split(","))
              .map(row
                  -> new Put(row[0].getBytes(UTF_8))
                      .addColumn("f1".getBytes(UTF_8), "customer".getBytes(UTF_8), row[1].getBytes(UTF_8)))
              .toList());
    }
  }
}
