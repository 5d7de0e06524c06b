flounce_add_tests(editor_panels SOURCES panels_test.cpp
                  LIBRARIES flounce_editor_panels Qt6::Test LABEL editor)
