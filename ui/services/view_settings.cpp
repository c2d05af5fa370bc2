#include "ui/services/view_settings.h"

#include <algorithm>
#include <array>
#include <utility>

namespace loewner {
namespace {

/// Indexed by ViewId.
constexpr auto persistedViewKeys = std::to_array<std::string_view>(
    {"hierarchy", "word", "compare", "sentences", "rank", "evaluate", "sandbox", "recipe"});
static_assert(persistedViewKeys.size() == std::to_underlying(ViewId::ModelConfigPanel) + 1);

PhraseSettings getDefaultPhrases(ViewId view, bool isInlineModel) {
    switch (view) {
    case ViewId::Compare:
        return {"dog", isInlineModel ? "pet" : "cat"};
    case ViewId::Sentences:
        return isInlineModel ? PhraseSettings{"non-pets", "non-pugs"}
                             : PhraseSettings{"small dogs chase cats", "animals pursue mammals"};
    default:
        return {};
    }
}

} // namespace

std::string getViewKey(ViewId view) {
    return std::string(persistedViewKeys.at(std::to_underlying(view)));
}

std::optional<ViewId> findViewId(std::string_view key) {
    const auto* match = std::ranges::find(persistedViewKeys, key);
    if (match == persistedViewKeys.end()) {
        return std::nullopt;
    }
    return static_cast<ViewId>(match - persistedViewKeys.begin());
}

const ParameterSchema<WordSettings>& WordSettings::getSchema() {
    static const ParameterSchema<WordSettings> schema{
        {&WordSettings::word, {.name = "word", .valueName = "WORD", .label = "Word"}},
    };
    return schema;
}

const ParameterSchema<PhraseSettings>& PhraseSettings::getSchema() {
    static const ParameterSchema<PhraseSettings> schema{
        {&PhraseSettings::premise, {.name = "a", .valueName = "PHRASE", .label = "A"}},
        {&PhraseSettings::conclusion, {.name = "b", .valueName = "PHRASE", .label = "B"}},
    };
    return schema;
}

ParameterValues getDefaultViewSettings(ViewId view, bool isInlineModel) {
    return ParameterValues::serialize(getDefaultPhrases(view, isInlineModel)).set(&WordSettings::word, "dog");
}

} // namespace loewner
