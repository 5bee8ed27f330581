#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <new>
#include <vector>

namespace sluice {

/// Numbered places that never move or end, so that finding one takes no lock. Only taking and giving back do.
template <class Slot>
class Slots {
 public:
  static constexpr int number_bits = 24;

  /// The number of a slot that nobody else has, as its last holder left it.
  std::size_t take() {
    const std::lock_guard lock(mutex_);
    if (!spare_.empty()) {
      const std::size_t number = spare_.back();
      spare_.pop_back();
      return number;
    }
    const std::size_t number = size_;
    if (number == std::size_t{1} << number_bits) throw std::bad_alloc();
    if (number % block_size == 0) blocks_[number / block_size] = std::make_unique<Block>();
    size_ = number + 1;
    return number;
  }

  void give_back(std::size_t number) {
    const std::lock_guard lock(mutex_);
    spare_.push_back(number);
  }

  /// Every number below this has been taken at some time.
  std::size_t size() const { return size_; }
  Slot& operator[](std::size_t number) const { return (*blocks_[number / block_size])[number % block_size]; }

 private:
  static constexpr std::size_t block_size = 1024;
  using Block = std::array<Slot, block_size>;

  std::array<std::unique_ptr<Block>, (std::size_t{1} << number_bits) / block_size> blocks_;
  std::atomic<std::size_t> size_ = 0;
  std::mutex mutex_;
  std::vector<std::size_t> spare_;
};

}  // namespace sluice
