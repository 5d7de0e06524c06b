# Each release that adds to the formats or the API gets a frozen folder beside v1. This file, and
# the checks beside it, may change.
set(frozen ${CMAKE_CURRENT_SOURCE_DIR}/v1)

function(flounce_compatibility_test name)
  add_test(NAME Compatibility.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${frozen})
  set_tests_properties(Compatibility.${name} PROPERTIES LABELS compatibility)
endfunction()

function(flounce_compatibility_program target library)
  list(TRANSFORM ARGN PREPEND ${frozen}/)
  add_executable(${target} ${ARGN})
  flounce_configure_target(${target})
  target_link_libraries(${target} PRIVATE ${library})
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

flounce_compatibility_program(v1_cpp_program flounce::stage
  characters.cpp defaults.cpp fields.cpp files.cpp full_rig.cpp full_scene.cpp main.cpp models.cpp
  stage.cpp world.cpp)
flounce_compatibility_test(V1.CppProgram v1_cpp_program ${CMAKE_CURRENT_BINARY_DIR})

# With the frozen headers, as a host that is not rebuilt; and with today's, as one that is.
flounce_compatibility_program(v1_c_binary flounce::c program.c)
target_include_directories(v1_c_binary BEFORE PRIVATE ${frozen}/include)
flounce_compatibility_test(V1.CProgramWithOldHeaders v1_c_binary)
flounce_compatibility_program(v1_c_program flounce::c program.c)
flounce_compatibility_test(V1.CProgram v1_c_program)

set(python ${FLOUNCE_SAMPLE_PYTHON} -B)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
flounce_compatibility_test(V1.IsUnchanged ${python} ${here}/check_frozen.py ${frozen})
flounce_compatibility_test(V1.UsesEveryField
  ${FLOUNCE_SCHEMA_PYTHON} -B ${here}/check_fields.py ${frozen} ${PROJECT_SOURCE_DIR}/schemas)
set_tests_properties(Compatibility.V1.UsesEveryField PROPERTIES
  DISABLED $<NOT:$<BOOL:${FLOUNCE_SCHEMA_PYTHON}>>)
flounce_compatibility_test(V1.CallsEveryCFunction
  ${python} ${here}/check_functions.py ${frozen} ${CMAKE_NM} $<TARGET_FILE:v1_c_binary>)
if(FLOUNCE_BUILD_TOOLS)
  flounce_compatibility_test(V1.CommandLine
    ${python} ${here}/check_commands.py ${frozen} $<TARGET_FILE:flounce_cli>)
endif()
