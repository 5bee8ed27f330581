#include "apps/bench/peers/plain_host.hpp"

#include <sluice/error.hpp>

namespace sluice::bench {
namespace {

void require_success(cl_int code) {
  if (code != CL_SUCCESS) throw Error("the plain host program failed with " + std::to_string(code));
}

/// Calls a function whose last argument takes its error.
template <class Function, class... Arguments>
auto made_by(Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  auto result = function(arguments..., &code);
  require_success(code);
  return result;
}

}  // namespace

PlainHost::PlainHost(const std::string& device, const std::string& source, PlainLaunch launch, const Array& frame)
    : settings_(made_by(apiOpen, device.c_str(), "das"), apiClose),
      launch_(std::move(launch)),
      shape_(frame.shape),
      bytes_(frame.bytes.size()) {
  const char* text = source.c_str();
  program_ = made_by(clCreateProgramWithSource, settings_->context, 1, &text, nullptr);
  require_success(clBuildProgram(program_, 0, nullptr, "", nullptr, nullptr));
  kernel_ = made_by(clCreateKernel, program_, launch_.entry.c_str());
  in_ = create_memory();
  out_ = create_memory();
  pinned_ = made_by(clCreateBuffer, settings_->context, CL_MEM_ALLOC_HOST_PTR, 2 * bytes_, nullptr);
  host_ = static_cast<std::byte*>(made_by(clEnqueueMapBuffer, settings_->cmd_queue, pinned_, CL_TRUE,
                                          CL_MAP_READ | CL_MAP_WRITE, 0, 2 * bytes_, 0, nullptr, nullptr));
  std::memcpy(host_, frame.bytes.data(), bytes_);
}

PlainHost::~PlainHost() {
  clEnqueueUnmapMemObject(settings_->cmd_queue, pinned_, host_, 0, nullptr, nullptr);
  clFinish(settings_->cmd_queue);
  for (cl_mem memory : {in_, out_, pinned_}) clReleaseMemObject(memory);
  clReleaseKernel(kernel_);
  clReleaseProgram(program_);
}

cl_mem PlainHost::create_memory() const {
  if (!launch_.takes_images) return made_by(clCreateBuffer, settings_->context, CL_MEM_READ_WRITE, bytes_, nullptr);
  const cl_image_format format{CL_R, CL_FLOAT};
  cl_image_desc description{};
  description.image_type = CL_MEM_OBJECT_IMAGE2D;
  description.image_width = shape_.width;
  description.image_height = shape_.height;
  return made_by(clCreateImage, settings_->context, CL_MEM_READ_WRITE, &format, &description, nullptr);
}

cl_mem PlainHost::launch() {
  const NDRange& range = launch_.range;
  cl_mem from = in_, to = out_;
  for (int round = 0; round < launch_.repeat; ++round) {
    require_success(clSetKernelArg(kernel_, 0, sizeof(cl_mem), &from));
    if (!launch_.updates_in_place) require_success(clSetKernelArg(kernel_, 1, sizeof(cl_mem), &to));
    require_success(clEnqueueNDRangeKernel(settings_->cmd_queue, kernel_, static_cast<cl_uint>(range.global.size()),
                                           nullptr, range.global.data(),
                                           range.local.empty() ? nullptr : range.local.data(), 0, nullptr, nullptr));
    if (!launch_.updates_in_place) std::swap(from, to);
  }
  return from;
}

void PlainHost::run(int frames) {
  cl_command_queue queue = settings_->cmd_queue;
  const std::array<std::size_t, 3> origin{}, region{shape_.width, shape_.height, 1};
  for (int frame = 0; frame < frames; ++frame) {
    if (launch_.takes_images) {
      require_success(
          clEnqueueWriteImage(queue, in_, CL_FALSE, origin.data(), region.data(), 0, 0, host_, 0, nullptr, nullptr));
      require_success(clEnqueueReadImage(queue, launch(), CL_TRUE, origin.data(), region.data(), 0, 0, host_ + bytes_,
                                         0, nullptr, nullptr));
    } else {
      require_success(clEnqueueWriteBuffer(queue, in_, CL_FALSE, 0, bytes_, host_, 0, nullptr, nullptr));
      require_success(clEnqueueReadBuffer(queue, launch(), CL_TRUE, 0, bytes_, host_ + bytes_, 0, nullptr, nullptr));
    }
  }
}

void PlainHost::run_resident(int frames) {
  for (int frame = 0; frame < frames; ++frame) launch();
  require_success(clFinish(settings_->cmd_queue));
}

std::vector<std::byte> PlainHost::result() const { return {host_ + bytes_, host_ + 2 * bytes_}; }

}  // namespace sluice::bench
