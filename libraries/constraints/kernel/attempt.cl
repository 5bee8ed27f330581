// What the generated draws say. They are inside `attempt(stream_t* s, bool quick, size_t row, COLUMNS)`.

#define REQUIRE(condition, site) \
  if (quick)                     \
    s->sure &= (condition);      \
  else if (!(condition))         \
  return (site) + 1

// Inside a loop over `redraw`, which no quick program has.
#define CHECK(condition, site)                   \
  if (!(condition)) {                            \
    if (redraw == s->redraws) return (site) + 1; \
    continue;                                    \
  }

#define WATCH(watch, value) \
  if (!quick) s->seen[watch] = (value) + 1

// A draw's key comes from `runs`, less the keys that its filters have `banned`.
#define RUNS(word, capacity) \
  word##_run runs[capacity]; \
  int run_count = 0
#define BANNED(word, capacity) \
  word##_run banned[capacity]; \
  int banned_count = 0
#define ADD_RUN(word, is_there, low, high) \
  if (is_there) run_count = word##_add_run(runs, run_count, low, high)
#define BAN_ALL_BUT_RUNS(word)                                           \
  banned_count = word##_add_gaps(banned, banned_count, runs, run_count); \
  run_count = 0
#define RUNS_FROM_UNBANNED(word) run_count = word##_add_gaps(runs, 0, banned, banned_count)
