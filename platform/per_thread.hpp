#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>

extern "C" void* __dso_handle;
#endif

namespace flounce::platform {

/// This thread's own Value, which is destroyed when the thread ends.
template <typename Value>
Value& per_thread() {
#ifdef __MINGW32__
  // MinGW frees a thread_local's memory before it runs the destructor, so the value lies elsewhere.
  thread_local Value* value = nullptr;
  if (value == nullptr) {
    value = new Value();
    abi::__cxa_thread_atexit([](void* own) { delete static_cast<Value*>(own); }, value,
                             static_cast<void*>(&__dso_handle));
  }
  return *value;
#else
  thread_local Value value;
  return value;
#endif
}

}  // namespace flounce::platform
