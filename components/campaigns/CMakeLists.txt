sluice_part(sluice_campaigns
  checkpoint.cpp common_count.cpp coverage.cpp identity.cpp json.cpp page.cpp ranking.cpp report_files.cpp)
target_link_libraries(sluice_campaigns PUBLIC sluice_numbers sluice_support nlohmann_json::nlohmann_json)
sluice_embed(sluice_campaigns cases.h ranking.cl report.css tallying.cl)
