sluice_part(sluice_table_formats
  csv_header.cpp csv_plain.cpp csv_reader.cpp csv_records.cpp csv_separator.cpp decimal_mark.cpp
  hex_reader.cpp jsonl_reader.cpp json_text.cpp lines.cpp npy_reader.cpp reader.cpp writer.cpp)
target_link_libraries(sluice_table_formats PUBLIC sluice_numbers sluice_npy PRIVATE nlohmann_json::nlohmann_json)
