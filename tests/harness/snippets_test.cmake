# A stale snippet is noticed, and rewriting mends it and touches nothing else.
file(WRITE ${ROOT}/examples/a.cpp [=[
int main() {
    // [outer]
    if (a[0] > "${b}\n") {

        // [inner]
        f(); // ]
        // [/inner]
    }
    // [/outer]
}
]=])
file(WRITE ${ROOT}/docs/a.md [=[
Text; [more
<!-- snippet: examples/a.cpp outer -->
```cpp
stale
```
<!-- snippet: examples/a.cpp inner -->
```cpp
```
End
]=])
set(expected [=[
Text; [more
<!-- snippet: examples/a.cpp outer -->
```cpp
if (a[0] > "${b}\n") {

    f(); // ]
}
```
<!-- snippet: examples/a.cpp inner -->
```cpp
f(); // ]
```
End
]=])

execute_process(COMMAND ${CMAKE_COMMAND} -D ROOT=${ROOT} -P ${TOOL} RESULT_VARIABLE noticed ERROR_QUIET)
execute_process(COMMAND ${CMAKE_COMMAND} -D ROOT=${ROOT} -D REWRITE=ON -P ${TOOL} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -D ROOT=${ROOT} -P ${TOOL} COMMAND_ERROR_IS_FATAL ANY)
file(READ ${ROOT}/docs/a.md actual)
if(NOT noticed)
  message(FATAL_ERROR "The stale snippet was not noticed")
elseif(NOT actual STREQUAL expected)
  message(FATAL_ERROR "The doc was rewritten as:\n${actual}")
endif()
