#include <fmt/format.h>

#include <fstream>
#include <sluice/component.hpp>

#include "components/vision/frames/frame_files.hpp"
#include "components/vision/frames/pacer.hpp"
#include "components/vision/vision.hpp"
#include "libraries/formats/npy/npy.hpp"

namespace sluice::vision {
namespace {

namespace fs = std::filesystem;

/// A .npy file of one frame, whose header has been read and agrees with the file's length.
class RawFrame {
 public:
  explicit RawFrame(const fs::path& path) : path_(path) {
    try {
      std::error_code error;
      const std::uintmax_t length = fs::file_size(path, error);
      if (error) throw InputError(error.message());
      file_.open(path, std::ios::binary);
      if (!file_) throw InputError(std::generic_category().message(errno));
      take_header(npy::read_header(file_));
      const std::uintmax_t data = length - file_.tellg(), wanted = shape_.count() * type_.bytes();
      if (data < wanted) throw InputError(fmt::format("it is cut short, with {} of {} bytes of data", data, wanted));
    } catch (const InputError& error) {
      refuse(error.what());
    }
  }

  const ElementType& type() const { return type_; }
  const Shape& shape() const { return shape_; }

  void read(std::span<std::byte> to) {
    if (!column_major_) return read_as_stored(to);
    std::vector<std::byte> stored(to.size());
    read_as_stored(stored);
    const std::size_t size = type_.scalar.bytes(), channels = type_.channels;
    for (std::size_t i = 0; i < to.size() / size; ++i) {
      const std::size_t y = i % shape_.height, x = i / shape_.height % shape_.width, channel = i / shape_.count();
      std::memcpy(&to[((y * shape_.width + x) * channels + channel) * size], &stored[i * size], size);
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(fmt::format("cannot read {}: {}", path_.string(), cause));
  }

 private:
  void take_header(const npy::Header& header) {
    const auto& sides = header.shape;
    if (header.structured()) throw InputError("it is a table with named columns, which table_reader reads");
    if (sides.empty() || sides.size() > 3 || (sides.size() == 3 && sides[2] > 4) || std::ranges::count(sides, 0) > 0) {
      throw InputError(fmt::format("its shape is ({}), and a frame's is (height, width) or (height, width, 1 to 4)",
                                   fmt::join(sides, ", ")));
    }
    shape_ = sides.size() == 1 ? Shape::batch(sides[0]) : Shape::image(sides[1], sides[0]);
    if (shape_.is_image() && std::max(shape_.width, shape_.height) > Shape::max_side) {
      throw InputError(fmt::format("it is {}, and the limit is {} pixels a side", shape_.name(), Shape::max_side));
    }
    const npy::Field& pixel = header.fields[0];
    if (!pixel.scalar) throw InputError(fmt::format("its dtype '{}' is no integer or float", pixel.dtype));
    big_endian_ = pixel.big_endian;
    type_ = {*pixel.scalar, sides.size() == 3 ? static_cast<int>(sides[2]) : 1};
    column_major_ = header.fortran_order;
  }

  void read_as_stored(std::span<std::byte> to) {
    if (!file_.read(reinterpret_cast<char*>(to.data()), std::ssize(to))) refuse("its data ends early");
    if (big_endian_) npy::swap_bytes(to, type_.scalar.bytes());
  }

  fs::path path_;
  std::ifstream file_;
  ElementType type_;
  Shape shape_;
  bool column_major_ = false, big_endian_ = false;
};

class RawCamera : public HostComponent {
  OutputPort frame{this, "frame"};
  Parameter<InputPath> source{this, "source", required, "A .npy file, or a folder or glob of them"};
  Parameter<std::string> order{this, "order", "rgb", "How colour frames are stored", {.choices = {"rgb", "bgr"}}};
  Parameter<double> fps{this, "fps", 0, "Frames a second; 0 is as fast as they are taken", {.min = 0}};
  FrameFiles files;
  ElementType stored_type;
  Pacer pacer;

  void configure() override {
    files = list_frame_files(source, std::array<std::string_view, 1>{".npy"});
    if (!files.note.empty()) warn(files.note);
    declare_input_files(files.paths);
    const RawFrame first(files.paths[0]);
    ElementType type = stored_type = first.type();
    const bool is_pixel = type.scalar == scalar_type_of<gray8>() || type.scalar == scalar_type_of<gray16>();
    if (is_pixel && type.channels >= 3) type.order = *order == "rgb" ? ChannelOrder::rgb : ChannelOrder::bgr;
    frame.set_type(type);
    frame.resize(first.shape());
    declare_frames(files.paths.size());
    declare_paced(fps);
  }

  void run() override {
    if (frame_info().index >= files.paths.size() || !pacer.wait(fps)) return end_stream();
    RawFrame file(files.paths[frame_info().index]);
    if (file.type() != stored_type) {
      file.refuse(fmt::format("it holds {}, and the first frame {}", file.type().name(), stored_type.name()));
    }
    frame.resize(file.shape());
    file.read(frame.bytes());
  }

  void interrupt() override { pacer.cancel(); }
};

}  // namespace

void add_raw_camera(Registry& registry) { registry.add<RawCamera>("raw_camera", "Reads a .npy file a frame"); }

}  // namespace sluice::vision
