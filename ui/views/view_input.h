#pragma once

#include "core/model/model.h"
#include "core/project/project.h"
#include "ui/views/setting.h"

namespace loewner {

class SharedComparison;

/// The parts of the document, besides the model, from which a view computes its result. A change to any other
/// part does not recompute the view.
struct ViewDependencies {
    std::vector<Setting> settings;
    bool usesPinnedWords = false;
};

/// The two phrases, the rule and the scaling, followed by `pageSettings`.
std::vector<Setting> getComparisonSettings(std::vector<Setting> pageSettings = {});

/// A snapshot of a view's dependencies, which its job reads on a worker thread.
struct ViewInput {
    ModelPtr model;
    /// Only those in ViewDependencies::settings.
    ParameterValues settings;
    /// Empty unless ViewDependencies::usesPinnedWords.
    std::vector<PinnedWord> pinnedWords;
    /// Null unless the view depends on PhraseSettings.
    std::shared_ptr<const SharedComparison> comparison;

    std::string getWord() const;
    std::vector<std::string> getPinnedTexts() const;

    /// The spec has the settings that `kind` accepts, and colors its arguments as the pinned words.
    FigureSpec createFigureSpec(const std::string& kind, std::vector<std::string> arguments) const;
    /// The same with the two phrases as arguments.
    FigureSpec createComparisonFigureSpec(const std::string& kind) const;
};

} // namespace loewner
