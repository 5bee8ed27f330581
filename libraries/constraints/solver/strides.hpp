// Meets a check such as `x % 8 == 3` without retries: the draw counts strides of 8, and then adds the phase 3.
#pragma once

#include "libraries/constraints/solver/draw_context.hpp"

namespace sluice::floats {

class Strides {
 public:
  /// Takes the widest stride that the region's checks ask for, or 1. `whole` is the slot's range.
  Strides(Graph& graph, const DrawnSlot& drawn, Piece whole);

  /// These three are as in `Draw`.
  Id stride() const { return stride_; }
  Id phase() const { return phase_; }
  Id negative_phase() const { return negative_phase_; }

  /// The pieces, cut to the slot's range and counted in strides.
  Runs runs_of(const Pieces& pieces);

 private:
  /// A check read as `any(waivers) || residue == phase`, where only `residue` depends on the slot.
  struct Congruence {
    std::vector<Id> waivers;
    Id residue;
    Id phase;
  };

  std::optional<Congruence> congruence_of(Id check) const;
  bool is_integer_residue(Id expression) const;
  bool is_mantissa(Id expression);
  void take_if_widest(const Congruence& congruence);

  Piece in_strides(const Piece& keys);
  Piece floats_in_strides(const Piece& keys);
  Id whole_strides(Id distance) { return graph_.make(Op::floor_divide, {distance, stride_}); }
  /// For a float, whose stride is a power of two.
  Id within_stride(Id key) { return graph_.make(Op::bit_and, {key, graph_.offset(stride_, -1)}); }
  Id phase_at(Id key) { return graph_.select(graph_.less(key, Graph::zero), negative_phase_, phase_); }
  bool varies(Id id) const { return graph_[id].last == drawn_.number; }

  Graph& graph_;
  const DrawnSlot& drawn_;
  Piece whole_;
  Id stride_ = Graph::one;
  Id phase_ = Graph::zero;
  Id negative_phase_ = Graph::zero;
};

}  // namespace sluice::floats
