include(core.cmake)
ellig_test(audit_test audit/audit_test.cpp audit/faults_test.cpp)
target_link_libraries(audit_test PRIVATE ellig_test_kernels)
ellig_test(seal_test seal_test.cpp)
