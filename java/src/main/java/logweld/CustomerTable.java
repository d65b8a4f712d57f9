package logweld;

import java.util.Objects;

/** Customers from a delimited table of two columns, card and customer. */
public final class CustomerTable extends Handle {
  private CustomerTable(byte[] options, byte[] text) {
    super(() -> Native.newCustomerTable(options, text));
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The options are `separator`, which is used if it fits, `encoding` and `customers_encoding`. */
  public static final class Builder extends Options<Builder> {
    private Builder() {}

    /** From a whole file. Throws LogweldException for a bad row, or a card with two customers. */
    public CustomerTable build(byte[] text) {
      return new CustomerTable(packed(), Objects.requireNonNull(text));
    }
  }
}
