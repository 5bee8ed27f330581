sluice_part(sluice_sample_report json.cpp page.cpp sample_report.cpp tally.cpp)
target_link_libraries(sluice_sample_report
  PUBLIC sluice_constraint_file sluice_numbers sluice_support PRIVATE nlohmann_json::nlohmann_json)
sluice_embed(sluice_sample_report page.css)
