#include <sluice/component.hpp>

#include "components/vision/frames/numbered_path.hpp"
#include "components/vision/vision.hpp"
#include "libraries/formats/npy/npy.hpp"

namespace sluice::vision {
namespace {

class RawLogger : public HostComponent {
  InputPort frame{this, "frame"};
  Parameter<OutputPath> path{this, "path", required, "Numbered .npy files, such as \"frames/%05d.npy\""};
  NumberedPath paths;
  std::optional<OutputFile> file;

  void configure() override {
    paths = NumberedPath(path);
    keep_finished_work();
  }

  void run() override {
    npy::Header header{{{"", frame.type().scalar}}, {frame.width()}};
    if (frame.shape().is_image()) header.shape = {frame.height(), frame.width()};
    if (frame.type().channels > 1) header.shape.push_back(frame.type().channels);
    file.emplace(paths.take(frame_info().index));
    file->write(npy::write_header(header));
    file->write(frame.bytes());
    if (paths.is_numbered()) file->commit();
  }

  void finish() override {
    if (file && !paths.is_numbered()) file->commit();
    if (const std::string note = paths.note_on_stale_files(); !note.empty()) warn(note);
  }
};

}  // namespace

void add_raw_logger(Registry& registry) { registry.add<RawLogger>("raw_logger", "Writes a .npy file a frame"); }

}  // namespace sluice::vision
