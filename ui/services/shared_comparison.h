#pragma once

#include "core/analysis/comparison.h"
#include "core/base/lazy.h"
#include "core/base/parameter_values.h"

namespace loewner {

struct SenseSettings {
    /// If false, each word is restricted to the sense that the answer uses.
    bool usesAllSenses = false;

    static const ParameterSchema<SenseSettings>& getSchema();
};

/// A comparison of two phrases that several jobs use. The first job to request a result computes it; if that
/// job is cancelled, the next one does.
class SharedComparison {
public:
    /// `settings` holds PhraseSettings, SenseSettings and CompositionOptions.
    SharedComparison(ModelPtr model, ParameterValues settings)
        : model_(std::move(model)), settings_(std::move(settings)) {}

    bool hasInputs(const ModelPtr& model, const ParameterValues& settings) const {
        return model == model_ && settings == settings_;
    }
    /// Texts that parse to the phrases of getPhraseComparison.
    std::vector<std::string> getPhraseTexts() const;

    /// For the phrases as typed.
    const ComparisonAnswer& getAnswer(const TaskContext& context = {}) const;
    /// In the senses that SenseSettings selects.
    const PhraseComparison& getPhraseComparison(const TaskContext& context = {}) const;
    const ComparisonResult& getResult(const TaskContext& context = {}) const;

private:
    const std::array<Phrase, 2>& getShownPhrases(const TaskContext& context) const;

    ModelPtr model_;
    ParameterValues settings_;
    Lazy<ComparisonAnswer> answer_;
    Lazy<std::unique_ptr<const PhraseComparison>> phraseComparison_;
    Lazy<ComparisonResult> result_;
};

} // namespace loewner
