# Only the module that has `camera` and `logger` links this, so that other systems never load FFmpeg.
add_library(sluice_ffmpeg STATIC byte_stream.cpp ffmpeg.cpp video_decoder.cpp video_encoder.cpp)
target_link_libraries(sluice_ffmpeg PUBLIC sluice sluice_frames PkgConfig::FFMPEG)
