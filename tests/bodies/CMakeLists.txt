flounce_add_tests(bodies SOURCES contacts_test.cpp joints_test.cpp loops_test.cpp rigs_test.cpp
                  stability_test.cpp
          tapered_capsule_test.cpp)
