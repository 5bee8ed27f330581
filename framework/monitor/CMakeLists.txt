sluice_part(sluice_monitor monitor.cpp)
