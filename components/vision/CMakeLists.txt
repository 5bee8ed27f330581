add_subdirectory(frames)

sluice_part(sluice_vision
  color_balance.cpp color_filter.cpp image_merger.cpp raw_camera.cpp raw_logger.cpp synthetic_camera.cpp
  underwater_scene.cpp vision.cpp)
target_link_libraries(sluice_vision PUBLIC sluice_frames sluice_npy)
sluice_embed(sluice_vision color_balance.cl color_filter.cl image_merger.cl)

if(TARGET sluice::opencv_libraries)
  add_subdirectory(ffmpeg)
  add_subdirectory(opencv)
endif()
