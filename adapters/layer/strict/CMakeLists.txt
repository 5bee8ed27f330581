add_library(sluice_layer_strict OBJECT allocations.cpp launches.cpp ledger.cpp maps.cpp shadow.cpp)
