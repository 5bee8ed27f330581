sluice_part(sluice_support cores.cpp did_you_mean.cpp digest.cpp errors.cpp files.cpp output_file.cpp
  quoting.cpp scratch_folder.cpp)
