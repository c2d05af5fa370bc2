#include "ui/views/view_input.h"

#include "core/semantics/composition_options.h"
#include "ui/figures/figure_registry.h"
#include "ui/figures/figure_style.h"
#include "ui/services/pinned_word_colors.h"
#include "ui/services/shared_comparison.h"
#include "ui/services/view_settings.h"

#include <ranges>

namespace loewner {

std::vector<Setting> getComparisonSettings(std::vector<Setting> pageSettings) {
    pageSettings.insert(pageSettings.begin(), {&PhraseSettings::premise, &PhraseSettings::conclusion,
                                               &SenseSettings::usesAllSenses, &CompositionOptions::rule,
                                               &CompositionOptions::scaling, &CompositionOptions::power});
    return pageSettings;
}

std::string ViewInput::getWord() const {
    return settings.get(&WordSettings::word);
}

std::vector<std::string> ViewInput::getPinnedTexts() const {
    return pinnedWords | std::views::transform(&PinnedWord::text) | std::ranges::to<std::vector>();
}

FigureSpec ViewInput::createFigureSpec(const std::string& kind, std::vector<std::string> arguments) const {
    ParameterValues parameters = settings.select(FigureKind::getRegistry().get(kind)->descriptors);
    parameters.set(&FigureStyleOptions::colorIndices, assignWordColors(pinnedWords, arguments));
    return {.kind = kind,
            .arguments = std::move(arguments),
            .parameters = std::move(parameters),
            .modelConfig = model->getConfig()};
}

FigureSpec ViewInput::createComparisonFigureSpec(const std::string& kind) const {
    return createFigureSpec(kind, comparison->getPhraseTexts());
}

} // namespace loewner
