# What the components here share with those in the OpenCV module.
sluice_part(sluice_frames frame_files.cpp numbered_path.cpp)
