# Fails if a shared library exports anything but Knack's API.
cmake_minimum_required(VERSION 3.22)
execute_process(COMMAND ${NM} --dynamic --demangle --defined-only --format=just-symbols ${LIBRARY}
  OUTPUT_VARIABLE symbols OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "\\([^\n]*" "" symbols "${symbols}")
string(REPLACE "\n" ";" symbols "${symbols}")
if(NOT symbols MATCHES "Mechanics::step")
  message(FATAL_ERROR "${LIBRARY} doesn't export Mechanics::step().")
endif()
foreach(symbol IN LISTS symbols)
  if(NOT symbol MATCHES "^(kn[A-Z]|knack::)" OR symbol MATCHES "::detail::")
    message(SEND_ERROR "${LIBRARY} exports ${symbol}")
  endif()
endforeach()
