// A release 1 plugin in C++: a source of rows, a device component and a sink.
#include <numeric>
#include <sluice/component.hpp>
#include <sluice/files.hpp>
#include <sluice/kernel.hpp>
#include <sluice/parameter.hpp>
#include <sluice/port.hpp>
#include <sluice/registry.hpp>

namespace {

class Counter : public sluice::HostComponent {
  Parameter<std::uint64_t> count{this, "count", sluice::required, "How many rows", {.min = 1, .max = 100}};
  Output<int> n{this, "n"};

  void declare() override { declare_rows({10, count}, 4); }
  void run() override { std::iota(n.begin(), n.end(), static_cast<int>(rows().first)); }
};

/// Multiplies its input, and adds up the products of all frames.
class Scale : public sluice::DeviceComponent {
  Input<int> in{this, "in"};
  Output<int> out{this, "out", like(in)};
  Parameter<int> factor{this, "factor", 2, "What to multiply by"};
  Kernel scale{this,
               {"scale.cl", R"(kernel void scale(global const int* in, global int* out, int factor, global uint* bad) {
                                 out[get_global_id(0)] = factor * in[get_global_id(0)];
                                 if (factor == 0) *bad = 1;
                               })"},
               "scale"};
  GroupKernel add{this};
  Buffer total{this};
  sluice::Status bad{this, 1, [](std::span<const std::uint32_t> words, const sluice::FrameInfo&) {
                       if (words[0] != 0) throw sluice::Error("the factor is zero");
                     }};

  void configure() override {
    add.define({{"add.cl", R"(kernel void add(global const int* out, int count, global int* total, local int* mine) {
                                if (get_global_id(0) >= count) return;
                                mine[get_local_id(0)] = out[get_global_id(0)];
                                atomic_add(total, mine[get_local_id(0)]);
                              })"}},
               "add");
    add.prefer_local(std::min<std::size_t>(4, device().max_group_size));
  }
  void start() override { total.resize(sizeof(int)); }
  void run() override {
    clear(out);
    scale.launch(in, out, factor, bad);
    add.launch_over(Range(out.shape()), out, static_cast<int>(out.count()), total,
                    Local{add.local_size()[0] * sizeof(int)});
  }
  void finish() override {
    int sum = 0;
    total.read(std::as_writable_bytes(std::span(&sum, 1)));
    conclude("total " + std::to_string(sum));
  }
};

class Lister : public sluice::HostComponent {
 public:
  Lister() { accept_any_inputs(); }

 private:
  Parameter<sluice::OutputPath> path{this, "path", sluice::required, "Where to write"};
  std::string text_;

  void run() override {
    const sluice::InputPort& port = *inputs()[0];
    text_ += std::to_string(frame_info().first_index) + " " + port.producer() + " " + port.type().name() + " " +
             port.shape().name() + "\n";
  }
  void finish() override {
    sluice::OutputFile file(path->path());
    file.write(text_);
    file.commit();
    warn("saw " + std::to_string(run_info().shard_rows.count) + " rows");
    throw sluice::CheckFailure("on purpose");
  }
};

}  // namespace

SLUICE_PLUGIN(registry) {
  registry.add<Counter>("counter");
  registry.add<Scale>("scale", "Multiplies");
  registry.add<Lister>("lister");
}
