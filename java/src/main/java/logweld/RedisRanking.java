package logweld;

/** A ranking in a Redis sorted set. Trouble throws LogweldException, and the call may then be repeated. */
public final class RedisRanking extends Handle {
  private RedisRanking(byte[] options) {
    super(() -> Native.newRedis(options));
  }

  /** Throws now, before a long job, if the server would refuse every commit, or `batch` is no id. It writes nothing. */
  public void check(int scale, String batch) {
    Native.checkBatch(Bytes.encode(batch));
    use(pointer -> Native.checkRedis(pointer, scale));
  }

  /** Adds the totals exactly once. False if `batch` was already there with these totals; with others it throws. */
  public boolean commit(Ranking totals, String batch) {
    return apply(pointer -> totals.apply(ranking -> Native.commit(pointer, ranking, Bytes.encode(batch))));
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The options. `redis_ca`, `redis_timeout` and `redis_retries` are set by name. */
  public static final class Builder extends Options<Builder> {
    private Builder() {}

    /** Such as "redis://localhost". */
    public Builder url(String url) {
      return set("redis", url);
    }

    /** By default, "spending:rank". */
    public Builder key(String key) {
      return set("key", key);
    }

    /** It connects when it is first used. */
    public RedisRanking build() {
      return new RedisRanking(packed());
    }
  }
}
