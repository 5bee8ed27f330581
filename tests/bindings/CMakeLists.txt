if(NOT SLUICE_PYTHON)
  return()
endif()
find_package(Python REQUIRED COMPONENTS Interpreter)

# python_test(NAME FILE...): one pytest run, on the package in this build.
function(python_test name)
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;SLUICE_TEST_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

python_test(python_test test_arrays.py test_commands.py test_host_functions.py test_pipelines.py)
python_test(python_process_test test_pages.py test_processes.py test_testbenches.py)
set_tests_properties(python_process_test PROPERTIES LABELS long)
