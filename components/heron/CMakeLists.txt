sluice_part(sluice_heron
  area.cpp check.cpp geometry.cpp heron.cpp report.cpp report_html.cpp report_json.cpp report_parse.cpp)
target_link_libraries(sluice_heron PUBLIC sluice_campaigns)
sluice_embed(sluice_heron area.cl assemble.cl findings.h judge.cl reference.cl sides.cl tally.cl)
