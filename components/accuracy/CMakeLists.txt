sluice_part(sluice_accuracy
  accuracy.cpp check.cpp input_order.cpp report.cpp report_html.cpp report_json.cpp setup.cpp sweep.cpp)
target_link_libraries(sluice_accuracy PUBLIC sluice_campaigns)
sluice_embed(sluice_accuracy findings.h judge.cl sweep.cl tally.cl)
