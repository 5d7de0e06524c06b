flounce_add_tests(export SOURCES added_bones_test.cpp c_export_test.cpp export_test.cpp
                  LIBRARIES flounce::c flounce::stage)
