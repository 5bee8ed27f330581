#include "libraries/formats/tables/lines.hpp"

#include <fmt/format.h>

#include <cstring>
#include <sluice/error.hpp>
#include <utility>

namespace sluice::tables {

bool Lines::has_more() {
  constexpr std::streamsize block_bytes = 1 << 16;
  if (place_ < block_.size()) return true;
  block_.resize(block_bytes);
  block_.resize(in_.rdbuf()->sgetn(block_.data(), block_bytes));
  place_ = 0;
  return !block_.empty();
}

bool Lines::next() {
  text_.clear();
  if (!has_more()) return false;
  ++number_;
  do {
    const std::size_t length = std::strcspn(&block_[place_], "\r\n");
    text_.append(block_, place_, length);
    place_ += length;
    if (text_.size() > max_bytes) refuse("the line is over the limit of 1 MiB");
  } while (place_ == block_.size() && has_more());
  lacks_end_ = block_.empty();
  if (!lacks_end_) {
    const char end = block_[place_++];
    if (end == 0) refuse("this is UTF-16 or not text at all; save it as UTF-8");
    if (end == '\r' && has_more() && block_[place_] == '\n') ++place_;
  }
  if (number_ == 1 && text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
  return true;
}

std::string_view Lines::ahead() {
  constexpr std::size_t most_bytes = 1 << 18, few_bytes = 1 << 15;
  if (number_ == 0) return {};
  if (block_.size() - place_ < few_bytes && in_.rdbuf()->sgetc() != std::istream::traits_type::eof()) {
    block_.erase(0, std::exchange(place_, 0));
    const std::size_t kept = block_.size();
    block_.resize(most_bytes);
    block_.resize(kept + in_.rdbuf()->sgetn(&block_[kept], most_bytes - kept));
  }
  return std::string_view(block_).substr(place_);
}

void Lines::pass(std::size_t bytes, std::uint64_t lines) {
  place_ += bytes;
  number_ += lines;
}

void Lines::rewind() {
  in_.seekg(0);
  block_.clear();
  place_ = number_ = 0;
}

void Lines::refuse(std::string_view cause) const { throw InputError(fmt::format("line {}: {}", number_, cause)); }

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace sluice::tables
