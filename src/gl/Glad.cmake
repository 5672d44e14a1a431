# Generates the loader for OpenGL 3.3 and OpenGL ES 3.0 as `folder`/gl.c and
# `folder`/include/glad/gl.h. Its symbols are renamed, because hidden visibility would not keep a
# static library's apart from a game's own glad.
function(mote_generate_glad folder)
  if(NOT "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" IS_NEWER_THAN "${folder}/gl.c")
    return()
  endif()
  find_program(MOTE_GLAD glad REQUIRED)
  execute_process(
    COMMAND "${MOTE_GLAD}" --quiet --reproducible --merge --api gl:core=3.3,gles2=3.0 --extensions
            GL_KHR_debug --out-path "${folder}" c --header-only
    RESULT_VARIABLE status
    ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "glad 2 (python3-glad) could not generate the OpenGL loader:\n${errors}")
  endif()
  file(READ "${folder}/include/glad/gl.h" text)
  string(REPLACE "glad_gl" "mote_glad_gl" text "${text}")
  string(REPLACE "gladLoadGL" "mote_gladLoadGL" text "${text}")
  string(REGEX REPLACE "GLAD_GL_(VERSION|ES_VERSION|KHR)" "mote_GLAD_GL_\\1" text "${text}")
  file(WRITE "${folder}/include/glad/gl.h" "${text}")
  file(WRITE "${folder}/gl.c" "#define GLAD_GL_IMPLEMENTATION\n#include <glad/gl.h>\n")
endfunction()
