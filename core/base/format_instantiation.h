#pragma once

// In C++23 mode libstdc++ 16 instantiates the body of std::format in every translation unit that calls it,
// which is a third of the compile time. The precompiled headers include this declaration, so that only
// format_instantiation.cpp does.

#include <format>

#if _GLIBCXX_RELEASE == 16
#define LOEWNER_FORMAT_INSTANTIATION                                                                         \
    template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(                        \
        std::__format::_Sink_iter<char>, std::string_view, std::format_context&)

extern LOEWNER_FORMAT_INSTANTIATION;
#endif
