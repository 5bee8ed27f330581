sluice_part(sluice_support did_you_mean.cpp errors.cpp files.cpp)
