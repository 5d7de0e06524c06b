flounce_add_tests(editor_document SOURCES commands_test.cpp document_test.cpp mirror_test.cpp
                  LIBRARIES flounce_editor_document LABEL editor)
