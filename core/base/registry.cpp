#include "core/base/registry.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace loewner {

void throwUnknownName(std::string_view kind, std::string_view name, std::span<const std::string> validNames) {
    throw UsageError("Unknown {} “{}”. Expected {}.", kind, name, formatList(validNames, "or"));
}

void throwDuplicateName(std::string_view kind, std::string_view name) {
    throw Error("Duplicate {} “{}”: the name is already registered.", kind, name);
}

} // namespace loewner
