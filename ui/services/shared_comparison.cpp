#include "ui/services/shared_comparison.h"

#include "core/syntax/parser.h"
#include "ui/services/view_settings.h"

namespace loewner {

const ParameterSchema<SenseSettings>& SenseSettings::getSchema() {
    static const ParameterSchema<SenseSettings> schema{
        {&SenseSettings::usesAllSenses,
         {.name = "all-senses",
          .label = "All senses",
          .help =
              "Measure and draw every sense of each word, as the paper does, and not only the senses that "
              "the answer uses"}},
    };
    return schema;
}

std::vector<std::string> SharedComparison::getPhraseTexts() const {
    const auto phrases = settings_.parse<PhraseSettings>();
    std::vector texts{phrases.premise, phrases.conclusion};
    for (const Direction side : bothDirections) {
        if (const Phrase& shown = getShownPhrases({})[side]; shown.tree != getAnswer().phrases[side].tree) {
            texts[side] = formatPhrase(*model_, shown);
        }
    }
    return texts;
}

const ComparisonAnswer& SharedComparison::getAnswer(const TaskContext& context) const {
    return answer_.get([&] {
        const auto texts = settings_.parse<PhraseSettings>();
        const auto [premise, conclusion] = parsePhrasePair(*model_, texts.premise, texts.conclusion);
        return decideAnswer(*model_, premise, conclusion, context);
    });
}

const PhraseComparison& SharedComparison::getPhraseComparison(const TaskContext& context) const {
    return *phraseComparison_.get([&] {
        const auto& [premise, conclusion] = getShownPhrases(context);
        return std::make_unique<const PhraseComparison>(*model_, premise, conclusion,
                                                        settings_.parse<CompositionOptions>(), context);
    });
}

const ComparisonResult& SharedComparison::getResult(const TaskContext& context) const {
    return result_.get([&] {
        const ComparisonAnswer& answer = getAnswer(context);
        return answer.hasOperators
                   ? comparePhrases(getPhraseComparison(context), answer, context)
                   : compareWithoutOperators(*model_, answer, settings_.parse<CompositionOptions>());
    });
}

const std::array<Phrase, 2>& SharedComparison::getShownPhrases(const TaskContext& context) const {
    const ComparisonAnswer& answer = getAnswer(context);
    return settings_.get(&SenseSettings::usesAllSenses) ? answer.phrases : answer.usedPhrases;
}

} // namespace loewner
