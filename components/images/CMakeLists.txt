sluice_part(sluice_images
  blur.cpp convert.cpp corners.cpp disparity.cpp geometry.cpp histogram.cpp image_function.cpp images.cpp lens.cpp
  morphology.cpp remap.cpp resize.cpp resize_taps.cpp samples.cpp sobel.cpp statistics.cpp synthetic_stereo.cpp
  threshold.cpp)
target_link_libraries(sluice_images PRIVATE sluice_calibration sluice_numbers)
sluice_embed(sluice_images
  bayer.cl convert.cl corners.cl disparity.cl geometry.cl histogram.cl hsv.cl median.cl morphology.cl remap.cl resize.cl
  samples.cl sobel.cl statistics.cl threshold.cl weighted_mean.cl yuv.cl)
