sluice_test(tables_test components_test.cpp formats_test.cpp other_tools_test.cpp LINK sluice_tables)
