package logweld;

import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/**
 * An object with native memory. Close it when you are done; one that is never closed is freed after it is collected.
 *
 * <p>One call at a time may use it. A call after {@link #close}, or during another call, throws IllegalStateException.
 */
public abstract class Handle implements AutoCloseable {
  private final Allocation allocation;
  private final boolean decodes;

  Handle(LongSupplier make) {
    this(make, false);
  }

  Handle(LongSupplier make, boolean decodes) {
    NativeLibrary.load();
    allocation = new Allocation(this, make.getAsLong());
    this.decodes = decodes;
  }

  /** Whether it has an `encoding` other than UTF-8. It then takes only bytes, since a String is decoded already. */
  public final boolean decodes() {
    return decodes;
  }

  final byte[] bytesOf(String line) {
    if (decodes)
      throw new IllegalArgumentException("`encoding` applies to bytes, and a String is text already; pass bytes");
    return Bytes.encode(line);
  }

  /** Returns the pointer, which lasts until {@link #leave}. */
  final long enter() {
    return allocation.enter();
  }

  final void leave() {
    allocation.leave();
  }

  /** Gives `work` the pointer. The calls for single lines do without it, since a lambda may be an allocation. */
  final <T> T apply(LongFunction<T> work) {
    long pointer = enter();
    try {
      return work.apply(pointer);
    } finally {
      leave();
    }
  }

  final void use(LongConsumer work) {
    apply(pointer -> {
      work.accept(pointer);
      return null;
    });
  }

  /** Closing it again does nothing. */
  @Override
  public final void close() {
    if (!allocation.tryFree())
      throw new IllegalStateException("this logweld object is in use, and cannot be closed yet");
  }
}
