# Installs glad 2 with pip into the build folder, and makes it MOTE_GLAD.
function(mote_download_glad)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(folder "${mote_BINARY_DIR}/glad-venv")
  set(programs "${folder}/bin")
  if(CMAKE_HOST_WIN32)
    set(programs "${folder}/Scripts")
  endif()
  execute_process(COMMAND "${Python3_EXECUTABLE}" -m venv "${folder}" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    mote_lacks("Python's venv module to fetch glad 2" python3-venv)
  endif()
  execute_process(COMMAND "${programs}/python" -m pip install --quiet --disable-pip-version-check
                          glad2==2.0.8 RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR " pip could not fetch glad 2.")
  endif()
  set(MOTE_GLAD "${programs}/glad" CACHE FILEPATH "glad 2" FORCE)
endfunction()

# Generates the loader for OpenGL 3.3 and OpenGL ES 3.0 as `folder`/gl.c and
# `folder`/include/glad/gl.h. Its symbols are renamed, because hidden visibility would not keep a
# static library's apart from a game's own glad.
function(mote_generate_glad folder)
  if(NOT "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" IS_NEWER_THAN "${folder}/gl.c")
    return()
  endif()
  find_program(MOTE_GLAD glad)
  # glad 1 has the same name, and another command line.
  execute_process(COMMAND "${MOTE_GLAD}" --help OUTPUT_VARIABLE help ERROR_QUIET)
  if(NOT help MATCHES "--merge" AND MOTE_DOWNLOAD)
    mote_download_glad()
  elseif(NOT help MATCHES "--merge")
    mote_lacks("glad 2" "python3-glad 2.0" "${MOTE_OR_DOWNLOAD}")
  endif()
  execute_process(
    COMMAND "${MOTE_GLAD}" --quiet --reproducible --merge --api gl:core=3.3,gles2=3.0 --extensions
            GL_KHR_debug --out-path "${folder}" c --header-only
    RESULT_VARIABLE status
    ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "glad 2 could not generate the OpenGL loader:\n${errors}")
  endif()
  file(READ "${folder}/include/glad/gl.h" text)
  string(REPLACE "glad_gl" "mote_glad_gl" text "${text}")
  string(REPLACE "gladLoadGL" "mote_gladLoadGL" text "${text}")
  string(REGEX REPLACE "GLAD_GL_(VERSION|ES_VERSION|KHR)" "mote_GLAD_GL_\\1" text "${text}")
  file(WRITE "${folder}/include/glad/gl.h" "${text}")
  file(WRITE "${folder}/gl.c" "#define GLAD_GL_IMPLEMENTATION\n#include <glad/gl.h>\n")
endfunction()
