flounce_add_tests(editor_panels SOURCES layout_test.cpp panels_test.cpp presets_test.cpp
                  values_test.cpp
                  LIBRARIES flounce_editor_panels Qt6::Test LABEL editor)
