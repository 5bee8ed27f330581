#pragma once

#include "framework/component/ports.hpp"
#include "framework/run/cell.hpp"

namespace sluice {

/// Gives one port its cell's memory during one run(), as a buffer, an image or on the host.
class CellBinding : public detail::Binding {
 public:
  CellBinding(std::optional<std::size_t> device, bool writes) : device_(device), writes_(writes) {}

  /// Before the first frame, for a port that kernels take as an image.
  void use_image(OpenDevice& device, const ImageKind& kind) { converter_.emplace(device, kind); }

  /// How an input gets at its cell.
  struct Reading {
    bool takes_own_image = false;  ///< That of the cell
    bool is_sole_reader = false;
    bool is_constant = false;
  };
  /// Enqueues the conversion to an image, if there is one.
  void attach_input(Port& port, Cell& cell, Reading reading, Commands& commands);
  void attach_output(Port& port, Cell& cell);
  /// After run(). Enqueues the conversion to a buffer, if there is one.
  void finish_output(const Port& port, Commands& commands);

  void* buffer(const Port& port) override;
  std::byte* host(const Port& port) override;
  bool is_fresh(const Port& port) override;
  bool claim() override;
  bool take_over(const Port& output, Binding& input) override;

 private:
  void touch(const Port& port);

  std::optional<std::size_t> device_;
  bool writes_;
  Cell* cell_ = nullptr;
  bool fresh_ = true, is_claimable_ = false;

  std::optional<ImageConverter> converter_;
  const PortImage* image_ = nullptr;          ///< This frame's
  PortImage copy_;                            ///< An input's image, where it has memory of its own
  std::map<const Cell*, PortImage> sharing_;  ///< And where it lies in a cell's buffer
};

}  // namespace sluice
