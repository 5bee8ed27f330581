// A component that hands its ports to CLBlast. Nothing is copied, in any memory mode.
#include <clblast.h>

#include <sluice/component.hpp>

/// Multiplies each frame, as a matrix, by a vector of weights.
class RowSums : public sluice::DeviceComponent {
  Input<float> frame{this, "frame"};
  Input<float> weights{this, "weights"};
  Output<float> sums{this, "sums"};

  void configure() override {
    if (frame.shape().known()) sums.resize(Shape::batch(frame.height()));
  }

  void run() override {
    if (weights.count() != frame.width()) throw sluice::InputError("there has to be one weight for each column");
    sums.resize(Shape::batch(frame.height()));
    // CLBlast multiplies what the output holds by 0, which a NaN would survive.
    clear(sums);
    // What goes on this queue waits for the inputs, and the readers of the output wait for it.
    cl_command_queue queue = settings().cmd_queue;
    const clblast::StatusCode status =
        clblast::Gemv(clblast::Layout::kRowMajor, clblast::Transpose::kNo, frame.height(), frame.width(), 1.0F,
                      frame.mem(), 0, frame.width(), weights.mem(), 0, 1, 0.0F, sums.mem(), 0, 1, &queue);
    if (status != clblast::StatusCode::kSuccess)
      throw sluice::Error("CLBlast failed with status " + std::to_string(static_cast<int>(status)));
  }

 public:
  // CLBlast keeps the programs that it has built, and with them the context.
  ~RowSums() override { clblast::ClearCache(); }
};

SLUICE_PLUGIN(registry) { registry.add<RowSums>("row_sums", "A weighted sum of each row, by CLBlast"); }
