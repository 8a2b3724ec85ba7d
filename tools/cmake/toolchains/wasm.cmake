# 32-bit WebAssembly, with the Emscripten on the PATH. Programs run under Node.js.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
# The tests throw, start threads and read their environment.
set(CMAKE_C_FLAGS_INIT -pthread)
set(CMAKE_CXX_FLAGS_INIT "-pthread -fwasm-exceptions")
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-pthread -fwasm-exceptions -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sINITIAL_MEMORY=1GB -sSTACK_SIZE=8MB -sNODERAWFS")
# Above -O1 the link runs wasm-opt, and conda-forge's is too old for its Emscripten.
set(CMAKE_CXX_LINK_EXECUTABLE "<CMAKE_CXX_COMPILER> <FLAGS> <LINK_FLAGS> -O1 <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
