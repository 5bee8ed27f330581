add_subdirectory(dpi)
if(SLUICE_PYTHON)
  add_subdirectory(python)
endif()
