add_library(sluice_opencv MODULE
  blobs.cpp camera.cpp device_reader.cpp frame_reader.cpp image_file.cpp image_writer.cpp jpeg_check.cpp logger.cpp
  module.cpp raw_format.cpp stream_readers.cpp target_marker.cpp tiff_file.cpp vision_manager.cpp)
target_link_libraries(sluice_opencv PRIVATE sluice sluice_ffmpeg sluice::opencv_libraries JPEG::JPEG TIFF::TIFF)
if(NOT SLUICE_SANITIZE AND NOT SLUICE_FUZZ)
  target_link_options(sluice_opencv PRIVATE LINKER:--no-undefined)
endif()
