#include "ui/views/word/word_tables.h"

#include "core/base/text.h"
#include "core/report/profile_report.h"

#include <algorithm>
#include <format>

namespace loewner {

ResultTableData buildEigenvectorRows(std::span<const LabeledEigenvector> eigenvectors, double trace) {
    ResultTableData rows{buildEigenvectorTable(eigenvectors, trace)};
    for (const LabeledEigenvector& eigenvector : eigenvectors) {
        rows.words.push_back(eigenvector.words.empty() ? "" : normalizeLemma(eigenvector.words.front()));
    }
    return rows;
}

ResultTableData buildSenseRows(const Lexicon& lexicon, const Term& term) {
    ResultTableData rows{{.header = {"sense", "count", "gloss"}}};
    const std::vector<SynsetId> selectedSynsets = term.findSynsets(lexicon);
    for (const SenseSelector& selector : term.selectors) {
        for (const Sense& sense : lexicon.getSenses(selector.lemma, PartOfSpeech::Any)) {
            const std::string senseText = createSelector(lexicon, sense.synset, selector.lemma).formatText();
            if (std::ranges::contains(rows.words, senseText)) {
                continue;
            }
            rows.table.rows.push_back({senseText, static_cast<double>(sense.count),
                                       std::string(lexicon.getDefinition(sense.synset))});
            rows.words.push_back(senseText);
            rows.tooltips.push_back(std::format("{}\nOccurs {} in WordNet's tagged texts.",
                                                lexicon.getGloss(sense.synset),
                                                formatCount(sense.count, "time")));
            rows.checkStates.push_back(std::ranges::contains(selectedSynsets, sense.synset));
        }
    }
    return rows;
}

ResultTableData buildInstanceRows(const Model& model, const WordOperator& word) {
    ResultTableData rows{{.header = {"instance", "weight"}}};
    const auto addRow = [&](std::string_view lemma, double weight) {
        rows.table.rows.push_back({formatLemma(lemma), weight});
        rows.words.emplace_back(lemma);
        rows.checkStates.push_back(weight > 0);
    };
    for (const std::string& lemma : word.getTerm().excludedInstances) {
        addRow(lemma, 0);
    }
    for (const Instance& instance : sortByFrequency(model, word.getInstances())) {
        addRow(model.getEmbeddings().getWord(instance.row), instance.weight);
    }
    return rows;
}

ResultTableData buildMissingVectorRows(const Model& model, const WordOperator& word) {
    ResultTableData rows{{.header = {"instance without a vector"}}};
    for (const LemmaId lemma : word.getLemmasWithoutVector()) {
        rows.table.rows.push_back({formatLemma(model.getLexicon().getLemma(lemma))});
    }
    return rows;
}

} // namespace loewner
