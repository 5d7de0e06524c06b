# Small and with no need of Assimp, as the thread sanitizer's build makes nothing else.
flounce_add_tests(threads SOURCES crowd_test.cpp)
