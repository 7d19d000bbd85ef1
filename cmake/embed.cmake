# cmake -DNAME=… -DINPUTS=… -DOUTPUT=… [-DJOIN_SOURCE=ON] -P embed.cmake
# Writes a C file that defines the bytes NAME and their count NAME_size. With JOIN_SOURCE, the inputs
# are source files in the order in which they include each other.
if(JOIN_SOURCE)
  foreach(input IN LISTS INPUTS)
    file(READ ${input} text)
    string(REGEX REPLACE "#include [<\"][a-z/]+\\.h[>\"]" "" text "${text}")
    string(APPEND joined "${text}")
  endforeach()
  string(HEX "${joined}" digits)
else()
  file(READ ${INPUTS} digits HEX)
endif()
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <stddef.h>
_Alignas(4) const unsigned char ${NAME}[] = {${bytes}};
const size_t ${NAME}_size = sizeof ${NAME};
")
