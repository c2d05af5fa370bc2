#include "core/base/format_instantiation.h"

#ifdef LOEWNER_FORMAT_INSTANTIATION
LOEWNER_FORMAT_INSTANTIATION;
#endif
