add_library(sluice_opencv MODULE
  blobs.cpp camera.cpp frame_reader.cpp image_file.cpp image_writer.cpp jpeg_check.cpp logger.cpp module.cpp
  target_marker.cpp tiff_file.cpp video_writer.cpp vision_manager.cpp)
target_link_libraries(sluice_opencv PRIVATE sluice sluice_frames sluice::opencv_libraries JPEG::JPEG TIFF::TIFF)
if(NOT SLUICE_SANITIZE AND NOT SLUICE_FUZZ)
  target_link_options(sluice_opencv PRIVATE LINKER:--no-undefined)
endif()
