sluice_part(sluice_constraints_joint
  arrangement.cpp bit_order.cpp bounds.cpp cases.cpp checks.cpp clauses.cpp definitions.cpp element_softs.cpp
  elimination.cpp lists.cpp neighbours.cpp plan.cpp rehearsal.cpp softs.cpp solve.cpp stages.cpp starved_items.cpp
  subproblems.cpp walk.cpp)
target_link_libraries(sluice_constraints_joint PUBLIC sluice_constraints_diagrams sluice_constraints_reader)
