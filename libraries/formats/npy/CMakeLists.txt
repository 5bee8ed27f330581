sluice_part(sluice_npy npy.cpp)
