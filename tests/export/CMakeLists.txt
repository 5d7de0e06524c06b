flounce_add_tests(export SOURCES c_export_test.cpp export_test.cpp LIBRARIES flounce::c flounce::stage)
