sluice_part(sluice_calibration calibration.cpp entries.cpp)
target_link_libraries(sluice_calibration PRIVATE pugixml::pugixml sluice_support sluice::yaml)
