/* logweld's C ABI, in C99. Link -llogweld, or ask pkg-config for logweld.
 *
 * Options are an array of C strings: a name, its value, and so on, and then NULL. NULL alone is no options. The names
 * are those of the manual, and the values are spelled as on the command line; a flag is "true" or "false".
 *
 * Errors. A call returns a status, or else a handle that is NULL on failure. On failure it fills in `error`, which is
 * yours and may be NULL, and leaves its outputs alone. Any other NULL is LOGWELD_BAD_ARGUMENT, except for text of size
 * 0. Nothing throws, aborts or prints. After LOGWELD_NO_MEMORY, a handle that the call could change may only be freed.
 *
 * Ownership. A handle is yours until you pass it to its _free function, which also takes NULL. Input is read only
 * during the call, unless it says otherwise, and needs no padding or NUL. Text and arrays that come out are borrowed
 * from the handle, until it is next passed as non-const. That text does not end in a NUL.
 *
 * Threads. A handle may pass from thread to thread. Calls that take it as const may run at once, and any other call
 * must have it alone. A callback runs on the caller's thread; it must return, and not use the handles of the call.
 */
#ifndef LOGWELD_H
#define LOGWELD_H

/* NOLINTBEGIN(modernize-*, performance-enum-size) */
#include <stddef.h>
#include <stdint.h>

#include "logweld/arrow_abi.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum logweld_status {
  LOGWELD_OK = 0,
  LOGWELD_REJECTED = 1, /* A bad line. The handle is as good as before. */
  LOGWELD_BAD_OPTION = 2,
  LOGWELD_BAD_ARGUMENT = 3,
  LOGWELD_NO_MEMORY = 4,
  LOGWELD_STOPPED = 5, /* A callback asked for it. */
  LOGWELD_FAILED = 6   /* Such as a bad customer table, a total past the limit, or trouble with Redis. */
} logweld_status;

typedef struct logweld_error {
  logweld_status status;
  const char* reason; /* A constant: a reject's reason ("bad_json"), or else the status in words ("bad_option"). */
  size_t offset;      /* For a reject, the byte of the line at or near which the trouble starts. */
  char detail[256];   /* The cause and how to mend it: UTF-8 with a NUL, cut short if need be, and safe to print. */
} logweld_error;

typedef struct logweld_text {
  const char* data;
  size_t size;
} logweld_text;

/* lines = parsed + blank + skipped + rejected. The last two count lines within `parsed`. */
typedef struct logweld_counters {
  uint64_t lines, parsed, blank, skipped, rejected, repaired, conflicts;
} logweld_counters;

/* A bad line of a buffer. It lasts until the callback returns. */
typedef struct logweld_reject {
  uint64_t line; /* From 1. */
  const char* reason;
  size_t offset;
  logweld_text detail, text;
} logweld_reject;

/* Every callback returns 0 to go on, and anything else to stop the call. */
typedef int (*logweld_reject_callback)(void* context, const logweld_reject* reject);

/* Such as "0.1.0". */
const char* logweld_version(void);

/* LOGWELD_REJECTED, with the reason `too_many_rejects`, if a run with these counters has failed. `max_rejects` is a
 * count or a percentage. NULL is the default for a run that keeps its rejects: 100 lines or 1%, whichever is more. */
logweld_status logweld_check_rejects(const char* max_rejects, const logweld_counters* counts, logweld_error* error);

/* ---- One line at a time ---- */

typedef struct logweld_splitter logweld_splitter;
logweld_splitter* logweld_splitter_new(const char* const* options, logweld_error* error);
void logweld_splitter_free(logweld_splitter* splitter);
logweld_status logweld_splitter_split(logweld_splitter* splitter, const char* line, size_t size,
                                      const logweld_text** fields, size_t* count, logweld_error* error);

typedef struct logweld_time_parser logweld_time_parser;
logweld_time_parser* logweld_time_parser_new(const char* const* options, logweld_error* error);
void logweld_time_parser_free(logweld_time_parser* parser);
logweld_status logweld_time_parser_parse(logweld_time_parser* parser, const char* text, size_t size,
                                         int64_t* epoch_millis, logweld_error* error);

typedef struct logweld_json_merger logweld_json_merger;
logweld_json_merger* logweld_json_merger_new(const char* const* options, logweld_error* error);
void logweld_json_merger_free(logweld_json_merger* merger);
logweld_status logweld_json_merger_merge(logweld_json_merger* merger, const char* first, size_t first_size,
                                         const char* second, size_t second_size, logweld_text* merged,
                                         logweld_error* error);

typedef struct logweld_card_extractor logweld_card_extractor;
logweld_card_extractor* logweld_card_extractor_new(const char* const* options, logweld_error* error);
void logweld_card_extractor_free(logweld_card_extractor* extractor);
logweld_status logweld_card_extractor_extract(logweld_card_extractor* extractor, const char* row, size_t size,
                                              logweld_text* card, logweld_error* error);

typedef struct logweld_log_parser logweld_log_parser;
logweld_log_parser* logweld_log_parser_new(const char* const* options, logweld_error* error);
/* With no `separator`, finds the one that fits `start`: a file's first 1,000 whole lines, or all of them. */
logweld_log_parser* logweld_log_parser_for_file(const char* const* options, const char* start, size_t size,
                                                logweld_error* error);
logweld_status logweld_log_parser_separator(const logweld_log_parser* parser, logweld_text* separator,
                                            logweld_error* error);
void logweld_log_parser_free(logweld_log_parser* parser);
logweld_status logweld_log_parser_to_json(logweld_log_parser* parser, const char* line, size_t size, logweld_text* json,
                                          logweld_error* error);

/* A member of the line that _to_json has just accepted: a string's text, or any other value's JSON. Its data is NULL if
 * it is missing or null. This call leaves the line's JSON and other members valid. */
logweld_status logweld_log_parser_field(logweld_log_parser* parser, const char* name, size_t size, logweld_text* value,
                                        logweld_error* error);

/* ---- A buffer of lines ---- */

/* Gives a line of JSON for each good line, and calls `on_reject` for each bad one. `lines` is not the parser's own. */
logweld_status logweld_log_parser_to_json_lines(logweld_log_parser* parser, const char* lines, size_t size,
                                                logweld_reject_callback on_reject, void* context, logweld_text* json,
                                                logweld_counters* counts, logweld_error* error);

/* ---- Arrow batches ---- */

/* Rows of text: string or binary in any layout, alone or as a table's only column. `array` and `stream` are moved in,
 * even on failure. `schema` stays yours. `lines` must last until the rows, their batches and any export are freed. */
typedef struct logweld_rows logweld_rows;
logweld_rows* logweld_rows_of_array(struct ArrowArray* array, const struct ArrowSchema* schema, logweld_error* error);
logweld_rows* logweld_rows_of_stream(struct ArrowArrayStream* stream, logweld_error* error);
logweld_rows* logweld_rows_of_lines(const char* lines, size_t size, logweld_error* error);
void logweld_rows_free(logweld_rows* rows);

/* One row out for each row in, with a last column `reject`. These calls free `rows`, even on failure. The batches copy
 * the first handle's options, and may outlive it. */
typedef struct logweld_batches logweld_batches;
logweld_batches* logweld_splitter_to_batches(const logweld_splitter* splitter, logweld_rows* rows,
                                             logweld_error* error);
logweld_batches* logweld_time_parser_to_batches(const logweld_time_parser* parser, logweld_rows* rows,
                                                logweld_error* error);
logweld_batches* logweld_card_extractor_to_batches(const logweld_card_extractor* extractor, logweld_rows* rows,
                                                   logweld_error* error);
logweld_batches* logweld_log_parser_to_json_batches(const logweld_log_parser* parser, logweld_rows* rows,
                                                    logweld_error* error);
/* `options` are `schema`, `epoch_unit` and `reject_column`. With no schema, all the rows are read at once to infer it.
 */
logweld_batches* logweld_log_parser_to_columns(const logweld_log_parser* parser, logweld_rows* rows,
                                               const char* const* options, logweld_error* error);
void logweld_batches_free(logweld_batches* batches);

/* Rows are parsed as the stream is read. You release it; it may outlive `batches`, and counts as that handle for
 * threads. Its arrays may outlive both, and be released on any thread. */
logweld_status logweld_batches_export(logweld_batches* batches, struct ArrowArrayStream* stream, logweld_error* error);

/* These two tell of the rows that were read so far. An unmatched column is one that no row had. */
logweld_status logweld_batches_counters(const logweld_batches* batches, logweld_counters* counts, logweld_error* error);
logweld_status logweld_batches_unmatched(logweld_batches* batches, const logweld_text** columns, size_t* count,
                                         logweld_error* error);

/* The DDL that all of `rows` fit. It leaves them to be read, so a stream is then held in memory. `ddl` is the rows'. */
logweld_status logweld_log_parser_infer_schema(const logweld_log_parser* parser, logweld_rows* rows, logweld_text* ddl,
                                               logweld_error* error);

/* ---- Ranking, step 1: add up each card's rows. Totals are in minor units. ---- */

typedef struct logweld_card_totals logweld_card_totals;
logweld_card_totals* logweld_card_totals_new(size_t scale, logweld_error* error);
void logweld_card_totals_free(logweld_card_totals* totals);
logweld_status logweld_card_totals_add(logweld_card_totals* totals, const char* card, size_t size, int64_t total,
                                       uint64_t rows, logweld_error* error);
logweld_status logweld_card_totals_merge(logweld_card_totals* totals, const logweld_card_totals* other,
                                         logweld_error* error);

/* Visits each card, in no order. A total past 64 bits comes in several parts, which add up to it. */
typedef int (*logweld_card_callback)(void* context, const char* card, size_t size, int64_t total, uint64_t rows);
logweld_status logweld_card_totals_for_each(const logweld_card_totals* totals, logweld_card_callback visit,
                                            void* context, logweld_error* error);

typedef struct logweld_spending_parser logweld_spending_parser;
/* For a file that begins with `start`: its first `skip` + 1,000 + `skip_footer` whole lines, or all of them. They
 * decide the separator, header and width. */
logweld_spending_parser* logweld_spending_parser_for_file(const char* const* options, const char* start, size_t size,
                                                          logweld_error* error);
/* Gives what was decided, and the totals' scale. With these options, _new makes a parser for any part of that file. */
logweld_status logweld_spending_parser_options(const logweld_spending_parser* parser, const char* const** options,
                                               size_t* scale, logweld_error* error);
logweld_spending_parser* logweld_spending_parser_new(const char* const* options, logweld_error* error);
void logweld_spending_parser_free(logweld_spending_parser* parser);

/* `part` says which ends of its file the buffer has. One that starts it holds all of `skip`, and one that ends it all
 * of the footer. If the call fails, `totals` has only some of the rows. */
enum { LOGWELD_STARTS_FILE = 1, LOGWELD_ENDS_FILE = 2 };
logweld_status logweld_spending_parser_add(logweld_spending_parser* parser, const char* lines, size_t size, int part,
                                           logweld_card_totals* totals, logweld_reject_callback on_reject,
                                           void* context, logweld_counters* counts, logweld_error* error);

/* ---- Step 2: from cards to customers ---- */

/* From a whole file of cards and customers. The options are `separator`, `encoding` and `customers_encoding`. */
typedef struct logweld_customer_table logweld_customer_table;
logweld_customer_table* logweld_customer_table_new(const char* const* options, const char* text, size_t size,
                                                   logweld_error* error);
void logweld_customer_table_free(logweld_customer_table* table);

/* The row key in HBase of a card, spelled as _for_each gives it. The only option is `hbase_row_key`. */
typedef struct logweld_row_keys logweld_row_keys;
logweld_row_keys* logweld_row_keys_new(const char* const* options, logweld_error* error);
void logweld_row_keys_free(logweld_row_keys* keys);
logweld_status logweld_row_keys_make(logweld_row_keys* keys, const char* card, size_t size, logweld_text* key,
                                     logweld_error* error);

typedef struct logweld_ranking logweld_ranking;
logweld_ranking* logweld_ranking_new(size_t scale, logweld_error* error);
/* Ranks the cards themselves, which Redis refuses. */
logweld_ranking* logweld_ranking_of_cards(const logweld_card_totals* cards, logweld_error* error);
void logweld_ranking_free(logweld_ranking* ranking);
logweld_status logweld_ranking_add(logweld_ranking* ranking, const char* customer, size_t size, int64_t total,
                                   logweld_error* error);
/* Adds each card's total to its customer's, or to `unknown` if it has none. */
logweld_status logweld_ranking_add_cards(logweld_ranking* ranking, const logweld_card_totals* cards,
                                         const logweld_customer_table* table, logweld_card_totals* unknown,
                                         logweld_error* error);

/* Visits the first `count` customers in order; SIZE_MAX is all. */
typedef int (*logweld_customer_callback)(void* context, const char* customer, size_t size, int64_t total);
logweld_status logweld_ranking_top(const logweld_ranking* ranking, size_t count, logweld_customer_callback visit,
                                   void* context, logweld_error* error);

/* ---- Step 3: commit to Redis. In a build without the stores, _new fails. ---- */

/* The options are `redis`, `key`, `redis_ca`, `redis_timeout` and `redis_retries`. It connects when it is first used.
 */
typedef struct logweld_redis logweld_redis;
logweld_redis* logweld_redis_new(const char* const* options, logweld_error* error);
void logweld_redis_free(logweld_redis* redis);

/* Fails now, before a long job, if the server would refuse every commit. It writes nothing. */
logweld_status logweld_redis_check(logweld_redis* redis, size_t scale, logweld_error* error);

/* Likewise for a batch's id. */
logweld_status logweld_redis_check_batch(const char* batch, size_t size, logweld_error* error);

/* Adds the totals exactly once, so a failed call may be repeated. `added` is 0 if an earlier attempt had added them. */
logweld_status logweld_redis_commit(logweld_redis* redis, const logweld_ranking* ranking, const char* batch,
                                    size_t size, int* added, logweld_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
