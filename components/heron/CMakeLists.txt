sluice_part(sluice_heron
  area.cpp campaign.cpp check.cpp checkpoint.cpp geometry.cpp heron.cpp merge.cpp report.cpp report_component.cpp
  report_html.cpp report_json.cpp report_parse.cpp)
target_link_libraries(sluice_heron PUBLIC sluice_numbers sluice_support PRIVATE nlohmann_json::nlohmann_json)
sluice_embed(sluice_heron area.cl assemble.cl findings.h judge.cl reference.cl report.css sides.cl tally.cl)
