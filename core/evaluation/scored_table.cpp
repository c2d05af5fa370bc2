#include "core/evaluation/scored_table.h"

#include "core/analysis/inference.h"
#include "core/base/error.h"
#include "core/base/thread_pool.h"
#include "core/syntax/parser.h"

namespace loewner {

const ParameterSchema<ScoreOptions>& ScoreOptions::getSchema() {
    static const ParameterSchema<ScoreOptions> schema{
        {&ScoreOptions::measures,
         {.name = "measure",
          .valueName = "LIST",
          .label = "Measures",
          .help = "The measures to compute, by default all"}},
        {&ScoreOptions::composition},
    };
    return schema;
}

ScoredTable scoreTable(const Model& model, const std::string& path, const ScoreOptions& options,
                       const TaskContext& context) {
    const auto table = DelimitedTableReader::readFile(path, getPairColumns(), context);
    ScoredTable result{
        .inputHeader = getPairHeader(table),
        .pairs = {.name = "the pairs", .protocol = getDefaultProtocol(), .report = table.report},
        .measures =
            options.measures.empty() ? getMeasuresAtPower(options.composition.power) : options.measures,
        .composition = options.composition};
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        result.inputRows.push_back(table.getCells(row));
        result.pairs.items.push_back(readPairItem(table, row));
    }
    result.pairs.report.addUsedRows(table.getRowCount());
    result.scoredPairs = scorePairs(model, result.pairs, options.composition, result.measures, context);
    return result;
}

std::vector<PairAnswer> answerPairs(const Model& model, const Dataset& pairs, const TaskContext& context) {
    std::vector<PairAnswer> answers(pairs.items.size());
    parallelFor(answers.size(), [&](std::size_t index) {
        context.reportProgress("Answering", static_cast<double>(index) / static_cast<double>(answers.size()));
        try {
            const Phrase premise = parsePhrase(model, pairs.items[index].a);
            const Phrase conclusion = parsePhrase(model, pairs.items[index].b);
            const InferenceResult result = decideInference(model, premise, conclusion, context);
            answers[index] = {result.answer, premise.isWord() && conclusion.isWord()
                                                 ? std::nullopt
                                                 : std::optional(result.relation)};
        } catch (const Error&) {
            // scorePairs lists the unknown words.
            answers[index] = {};
        }
    });
    return answers;
}

} // namespace loewner
