package logweld;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** A handle's native memory, which is freed once: by close(), or after the handle is collected. */
final class Allocation extends PhantomReference<Handle> {
  private static final int IDLE = 0;
  private static final int IN_USE = 1;
  private static final int FREED = 2;

  private static final ReferenceQueue<Handle> COLLECTED = new ReferenceQueue<>();
  // Its lock also guards hasReaper.
  private static final Set<Allocation> LIVE = new HashSet<>();
  private static boolean hasReaper;

  private final long pointer;
  private final AtomicInteger state = new AtomicInteger(IDLE);

  Allocation(Handle owner, long pointer) {
    super(owner, COLLECTED);
    this.pointer = pointer;
    synchronized (LIVE) {
      LIVE.add(this);
      if (!hasReaper)
        startReaper();
    }
  }

  long enter() {
    if (state.compareAndSet(IDLE, IN_USE))
      return pointer;
    throw new IllegalStateException(state.get() == FREED
            ? "this logweld object is closed"
            : "this logweld object is in use by another call; give each thread its own");
  }

  void leave() {
    state.lazySet(IDLE);
  }

  /** False if it is in use. */
  boolean tryFree() {
    if (!state.compareAndSet(IDLE, FREED))
      return state.get() == FREED;
    Native.free(pointer);
    synchronized (LIVE) {
      LIVE.remove(this);
    }
    return true;
  }

  static int liveCount() {
    synchronized (LIVE) {
      return LIVE.size();
    }
  }

  private static void startReaper() {
    Thread reaper = new Thread(Allocation::reap, "logweld reaper");
    reaper.setDaemon(true);
    reaper.setContextClassLoader(null);
    reaper.start();
    hasReaper = true;
  }

  /** It ends when nothing is left, since a running thread would keep its class loader for ever. */
  private static void reap() {
    for (Allocation next = null; keepsReaper();) {
      try {
        if (next == null)
          next = (Allocation) COLLECTED.remove(1000);
        // A handle can be collected while its last call still runs.
        if (next == null || next.tryFree())
          next = null;
        else
          Thread.sleep(10);
      } catch (InterruptedException ignored) {
        // Nobody else would free them.
      }
    }
  }

  private static boolean keepsReaper() {
    synchronized (LIVE) {
      hasReaper = !LIVE.isEmpty();
      return hasReaper;
    }
  }
}
