package logweld.hadoop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Some or all of one card's rows. */
public final class CardSum implements Writable {
  private long total;
  private long rows;
  private String customer;

  /** For Hadoop. */
  public CardSum() {}

  CardSum(long total, long rows, String customer) {
    this.total = total;
    this.rows = rows;
    this.customer = customer;
  }

  /** In minor units. */
  public long total() {
    return total;
  }

  public long rows() {
    return rows;
  }

  /** Empty unless one was looked up and found. */
  public String customer() {
    return customer;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVLong(out, total);
    WritableUtils.writeVLong(out, rows);
    Text.writeString(out, customer);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    total = WritableUtils.readVLong(in);
    rows = WritableUtils.readVLong(in);
    customer = Text.readString(in);
  }
}
