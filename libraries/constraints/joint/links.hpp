#pragma once

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sluice::floats::sv {

/// Sets of numbers that are joined, each known by its least.
class Links {
 public:
  int leader(int number) {
    int root = number;
    for (auto up = leaders_.find(root); up != leaders_.end(); up = leaders_.find(root)) root = up->second;
    while (number != root) number = std::exchange(leaders_[number], root);
    return root;
  }

  void join(const std::vector<int>& numbers) {
    for (const int number : numbers) {
      const int one = leader(numbers[0]), other = leader(number);
      if (one != other) leaders_[std::max(one, other)] = std::min(one, other);
    }
  }

 private:
  std::unordered_map<int, int> leaders_;
};

}  // namespace sluice::floats::sv
