sluice_test(tables_test chunks_test.cpp components_test.cpp formats_test.cpp other_tools_test.cpp LINK sluice_tables)
