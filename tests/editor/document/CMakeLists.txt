flounce_add_tests(editor_document SOURCES cloth_test.cpp commands_test.cpp document_test.cpp
                  mirror_test.cpp scene_test.cpp
                  LIBRARIES flounce_editor_document LABEL editor)
