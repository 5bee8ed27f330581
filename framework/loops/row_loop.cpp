// The loop for a CPU. A work-item walks down a tile. A value whose neighbours are read is computed some rows ahead, by
// a *pass* of its own, into a ring of lines with a plane for each word. The last pass computes what is stored.
#include <fmt/format.h>

#include "framework/loops/body.hpp"
#include "framework/loops/loops.hpp"

namespace sluice::loops {
namespace {

constexpr std::size_t widest_tile = 2048, narrowest_tile = 64, most_line_bytes = 256 << 10;
constexpr std::size_t cache_line = 64;

struct Lines {
  Sides margin{0, 0};  ///< How far past the tile its readers look
  std::size_t ring = 1;
};

struct Pass {
  std::optional<std::size_t> fills;  ///< Nothing for the last
  Sides margin;
  std::vector<Read> reads{};  ///< Of lines
};

class RowLoop {
 public:
  explicit RowLoop(const Values& values) : values_(values) {
    for (const PixelValue& value : values.all()) {
      for (const std::optional<Read>& read : value.reads) {
        if (read && read->radius) lines_[read->value];
      }
    }
    add_pass({}, {0, 0});
    for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) add_pass(line->first, line->second.margin);
    std::ranges::reverse(passes_);
    size_rings();
  }

  std::size_t tile_width() const {
    std::size_t column_bytes = 1;
    for (const auto& [value, lines] : lines_)
      column_bytes += (lines.ring + 1) * values_[value].words.bytes * values_[value].words.count;
    return std::clamp(most_line_bytes / column_bytes / narrowest_tile * narrowest_tile, narrowest_tile, widest_tile);
  }

  std::string kernel() const {
    std::string lines, passes;
    std::size_t lead = 0;
    for (const auto& entry : lines_) {
      lines += declare_lines(entry.first, entry.second);
      lead = std::max(lead, entry.second.margin[1]);
    }
    for (const Pass& pass : passes_) passes += write_pass(pass);
    return fmt::format(
        "kernel void {0}({1}) {{\nconst long left = get_global_id(0) * {2}, top = get_global_id(1) * band;\n"
        "if (left >= width || top >= height) return;\nconst long right = min(left + {2}, width), bottom = min(top + "
        "band, height);\n"
        "{3}for (long row = top - {4}; row < bottom; ++row) {{\n{5}}}\n}}\n",
        kernel_name, values_.parameters(), tile_width(), lines, 2 * lead, passes);
  }

 private:
  std::vector<std::size_t> targets_of(const Pass& pass) const {
    return pass.fills ? std::vector{*pass.fills} : values_.stored();
  }
  bool is_in_lines(std::size_t value, const Pass& pass) const { return value != pass.fills && lines_.contains(value); }

  /// Later passes come first, since they tell the margins of what they read.
  void add_pass(std::optional<std::size_t> fills, Sides margin) {
    Pass& pass = passes_.emplace_back(Pass{fills, margin});
    for (const std::size_t value : values_of(pass)) {
      if (is_in_lines(value, pass)) {
        pass.reads.push_back({value, Sides{0, 0}, Border::clamp});
        continue;
      }
      for (const std::optional<Read>& read : values_[value].reads) {
        if (read && read->radius) pass.reads.push_back(*read);
      }
    }
    for (const Read& read : pass.reads) {
      Sides& wanted = lines_.at(read.value).margin;
      for (std::size_t side = 0; side < 2; ++side)
        wanted[side] = std::max(wanted[side], margin[side] + radius_of(read)[side]);
    }
  }

  static Sides radius_of(const Read& read) { return read.radius.value_or(Sides{0, 0}); }

  /// A ring reaches from the row that its own pass has just made, back to the first that any other still reads.
  void size_rings() {
    for (const Pass& pass : passes_) {
      for (const Read& read : pass.reads) {
        Lines& lines = lines_.at(read.value);
        lines.ring = std::max(lines.ring, lines.margin[1] - pass.margin[1] + radius_of(read)[1] + 1);
      }
    }
  }

  bool needs_line_of_zeros(std::size_t value) const {
    const auto reads_zeros = [value](const Read& read) { return read.value == value && read.border == Border::zero; };
    return std::ranges::any_of(passes_, [&](const Pass& pass) { return std::ranges::any_of(pass.reads, reads_zeros); });
  }

  /// The line after the ring is for rows outside the frame. A plane is whole cache lines, and an odd number of them.
  std::string declare_lines(std::size_t value, const Lines& lines) const {
    const Words& words = values_[value].words;
    const std::size_t length =
        (((tile_width() + 2 * lines.margin[0]) * words.bytes / cache_line + 1) | 1) * cache_line / words.bytes;
    std::string text = fmt::format("{} lines{}[{}][{}][{}] __attribute__((aligned({})));\n", word_type(words), value,
                                   lines.ring + 1, words.count, length, cache_line);
    text += fmt::format("const long origin{} = max(left - {}, 0L);\n", value, lines.margin[0]);
    if (!needs_line_of_zeros(value)) return text;
    return text + fmt::format(
                      "for (int word = 0; word < {}; ++word)\nfor (int i = 0; i < {}; ++i) lines{}[{}][word][i] = 0;\n",
                      words.count, length, value, lines.ring);
  }

  static std::string line_name(const Read& read, int down) {
    return down == 0 ? fmt::format("line{}", read.value)
                     : fmt::format("line{}_{}_{}{}", read.value, border_function(read.border), down < 0 ? "up" : "down",
                                   std::abs(down));
  }

  /// Names the place in its ring of each line that a pass reads or fills for the row `y`.
  std::string find_lines(const Pass& pass) const {
    std::map<std::string, std::string> places;
    if (pass.fills)
      places[line_name({*pass.fills, {}, Border::clamp}, 0)] = fmt::format("y % {}", lines_.at(*pass.fills).ring);
    for (const Read& read : pass.reads) {
      const int reach = static_cast<int>(radius_of(read)[1]);
      for (int down = -reach; down <= reach; ++down) {
        const std::string row = fmt::format("{}(y + {}, height)", border_function(read.border), down);
        places[line_name(read, down)] = fmt::format("{0} < 0 ? {1} : {0} % {1}", row, lines_.at(read.value).ring);
      }
    }
    std::string text;
    for (const auto& [name, place] : places) text += fmt::format("const int {} = {};\n", name, place);
    return text;
  }

  static std::string in_line(const Read& read, int down, std::size_t word, const std::string& column) {
    return fmt::format("lines{0}[{1}][{2}][{3} - origin{0}]", read.value, line_name(read, down), word, column);
  }

  std::string neighbour_in_line(const Read& read, int across, int down, const std::string& target, std::size_t offset,
                                bool is_near_edge) const {
    const bool may_be_outside = is_near_edge && across != 0;
    const std::string column = may_be_outside ? fmt::format("{}(x + {}, width)", border_function(read.border), across)
                                              : fmt::format("x + {}", across);
    const std::string unless_outside = may_be_outside && read.border == Border::zero ? column + " < 0 ? 0 : " : "";
    std::string text;
    for (std::size_t word = 0; word < values_[read.value].words.count; ++word)
      text += fmt::format("{}[{}] = {}{};\n", target, offset + word, unless_outside, in_line(read, down, word, column));
    return text;
  }

  std::string one_pixel(const Pass& pass, bool is_near_edge) const {
    const auto word_of = [&](std::size_t value, std::size_t word) {
      return is_in_lines(value, pass) ? in_line({value, {}, Border::clamp}, 0, word, "x")
                                      : loaded_word(values_[value], word);
    };
    const auto neighbour = [&](const auto&... arguments) { return neighbour_in_line(arguments..., is_near_edge); };
    std::string text = "const long at = y * width + x;\n" + compute(values_, targets_of(pass), {word_of, neighbour});
    if (!pass.fills) return text + store_all(values_);
    for (std::size_t word = 0; word < values_[*pass.fills].words.count; ++word)
      text +=
          fmt::format("{} = v{}[{}];\n", in_line({*pass.fills, {}, Border::clamp}, 0, word, "x"), *pass.fills, word);
    return text;
  }

  std::vector<std::size_t> values_of(const Pass& pass) const {
    return needed_for(values_, targets_of(pass), [&](std::size_t value) { return is_in_lines(value, pass); });
  }

  /// How many pixels are computed as vectors at once. Floats want several vectors, to hide each other's latency.
  std::size_t run_length(const Pass& pass) const {
    const auto is_narrow = [this](std::size_t value) { return values_[value].words.bytes <= 2; };
    return std::ranges::all_of(values_of(pass), is_narrow) ? 32 : 64;
  }

  /// Vectors are forced, unless a function has a pointer. Only the compiler can tell whether that gathers, and forced
  /// gathers are slow and take long to build.
  std::string vector_hint(const Pass& pass) const {
    const auto has_pointer = [&](std::size_t value) {
      const FunctionCode::Stage* stage = values_[value].stage;
      const auto is_pointer = [](const FunctionCode::Argument& argument) { return !argument.space.empty(); };
      return stage != nullptr && !is_in_lines(value, pass) && std::ranges::any_of(stage->arguments, is_pointer);
    };
    return std::ranges::any_of(values_of(pass), has_pointer) ? "interleave_count(1)"
                                                             : fmt::format("vectorize_width({})", run_length(pass));
  }

  /// A processor's own prefetching stops at each page, and rests while other passes run.
  std::string prefetches(const Pass& pass) const {
    constexpr std::size_t page = 4096;
    std::string text;
    for (const std::size_t value : values_of(pass)) {
      const std::optional<std::size_t>& slot = values_[value].loaded_from;
      if (!slot || is_in_lines(value, pass)) continue;
      const std::size_t bytes = values_[value].words.bytes * values_[value].words.count;
      for (std::size_t offset = 0; offset < std::min(run_length(pass) * bytes, page); offset += cache_line) {
        text += fmt::format("SLUICE_PREFETCH({}, (y * width + start) * {} + {});\n", slot_name(*slot), bytes,
                            page + offset);
      }
    }
    return text;
  }

  /// The last run of a row overlaps the one before, so that only the frame's edges are computed pixel by pixel.
  std::string write_pass(const Pass& pass) const {
    std::size_t reach = 0;
    for (const Read& read : pass.reads) reach = std::max(reach, radius_of(read)[0]);
    return fmt::format(R"(if (row + {down} >= max(top - {down}, 0L) && row + {down} < height) {{
const long y = row + {down}, first = max(left - {across}, 0L), end = min(right + {across}, width);
{lines}long inner = max(first, {reach}L), inner_end = min(end, width - {reach});
if (inner_end - inner < {run}) inner = inner_end = end;
for (long next = inner; next < inner_end; next += {run}) {{
const long start = min(next, inner_end - {run});
{prefetches}#pragma clang loop {hint} unroll(disable)
for (int lane = 0; lane < {run}; ++lane) {{
const long x = start + lane;
{inner_pixel}}}
}}
for (long x = first < inner ? first : inner_end; x < end; x = x + 1 == inner ? inner_end : x + 1) {{
{edge_pixel}}}
}}
)",
                       fmt::arg("across", pass.margin[0]), fmt::arg("down", pass.margin[1]),
                       fmt::arg("lines", find_lines(pass)), fmt::arg("reach", reach), fmt::arg("run", run_length(pass)),
                       fmt::arg("hint", vector_hint(pass)), fmt::arg("prefetches", prefetches(pass)),
                       fmt::arg("inner_pixel", one_pixel(pass, false)), fmt::arg("edge_pixel", one_pixel(pass, true)));
  }

  const Values& values_;
  std::map<std::size_t, Lines> lines_;  ///< By value
  std::vector<Pass> passes_;
};

}  // namespace

std::string row_loop(const Values& values, FusedCode& fused) {
  const RowLoop loop(values);
  fused.pixels_across = loop.tile_width();
  fused.code.preferred_local = {1, 1};
  return loop.kernel();
}

}  // namespace sluice::loops
