#include "core/evaluation/inference_evaluation.h"

#include "core/analysis/inference.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/thread_pool.h"
#include "core/evaluation/evaluation.h"
#include "core/syntax/function_words.h"
#include "core/syntax/parser.h"

#include <algorithm>
#include <expected>
#include <map>

namespace loewner {
namespace {

/// Indices into the columns of readInferenceDataset.
enum InferenceColumn : std::uint8_t {
    PremiseColumn,
    ConclusionColumn,
    RelationLabelColumn,
    InferenceFoldColumn
};

/// The outer value is empty if `cell` is no label. See InferenceDataset::Item::gold for the inner one.
std::optional<std::optional<InferenceRelation>> parseRelationLabel(std::string_view cell) {
    const std::string label = normalizeLemma(cell);
    if (isInWordList(label, "entailment entails entailed e yes")) {
        return InferenceRelation::Entailment;
    }
    if (isInWordList(label, "contradiction contradicts c no")) {
        return InferenceRelation::Contradiction;
    }
    if (isInWordList(label, "neutral unknown n")) {
        return InferenceRelation::Neutral;
    }
    if (isInWordList(label, "non-entailment non_entailment not_entailment")) {
        return std::optional<InferenceRelation>();
    }
    return std::nullopt;
}

/// Parses each distinct sentence once, since test sets repeat them.
class ParsedSentences {
public:
    ParsedSentences(const Model& model, std::span<const InferenceDataset::Item> items,
                    const TaskContext& context) {
        for (const InferenceDataset::Item& item : items) {
            phrases_[item.premise];
            phrases_[item.conclusion];
        }
        std::vector<decltype(phrases_)::pointer> entries;
        entries.reserve(phrases_.size());
        for (auto& entry : phrases_) {
            entries.push_back(&entry);
        }
        parallelFor(entries.size(), [&](std::size_t index) {
            context.throwIfCancelled();
            try {
                entries[index]->second = parsePhrase(model, entries[index]->first);
            } catch (const Error& error) {
                entries[index]->second = std::unexpected(error.what());
            }
        });
    }

    const std::expected<Phrase, std::string>& operator[](std::string_view text) const {
        return phrases_.at(text);
    }

private:
    std::map<std::string_view, std::expected<Phrase, std::string>> phrases_;
};

std::optional<Interval> computeAccuracyInterval(std::span<const InferenceEvaluation::Prediction> predictions,
                                                std::uint32_t seed, const TaskContext& context) {
    // With every gold label true, the accuracy at a threshold is the fraction of correct predictions.
    std::vector<Observation> observations;
    observations.reserve(predictions.size());
    for (std::uint32_t index = 0; index < predictions.size(); ++index) {
        observations.push_back(
            {.score = predictions[index].isCorrect ? 1.0 : 0.0, .gold = 1, .itemIndex = index});
    }
    const std::vector<Observation> sample = sortObservations(std::move(observations));
    std::vector<double> replicates(bootstrapReplicateCount);
    parallelFor(replicates.size(), [&](std::size_t index) {
        context.throwIfCancelled();
        const auto resample =
            drawBootstrapSample(sample, sample.size(), seed, static_cast<std::uint32_t>(index + 1));
        replicates[index] = computeThresholdAccuracy(resample, 0).value_or(NAN);
    });
    return computePercentileInterval(std::move(replicates));
}

void computeInferenceStatistics(InferenceEvaluation& evaluation) {
    std::size_t correctCount = 0;
    std::size_t provedCount = 0;
    std::size_t provableCount = 0;
    std::size_t correctlyProvedCount = 0;
    for (const auto& [item, prediction] : std::views::zip(evaluation.dataset.items, evaluation.predictions)) {
        const bool isProved =
            prediction.relation != InferenceRelation::Neutral && (item.gold || !prediction.isCorrect);
        correctCount += prediction.isCorrect ? 1 : 0;
        provedCount += isProved ? 1 : 0;
        provableCount += item.gold && item.gold != InferenceRelation::Neutral ? 1 : 0;
        correctlyProvedCount += isProved && prediction.isCorrect ? 1 : 0;
        evaluation.parsedCount += prediction.parseError.empty() ? 1 : 0;
    }
    const auto divide = [](std::size_t count, std::size_t total) {
        return total == 0 ? std::nullopt
                          : std::optional(static_cast<double>(count) / static_cast<double>(total));
    };
    evaluation.accuracy = divide(correctCount, evaluation.predictions.size()).value_or(0);
    evaluation.precision = divide(correctlyProvedCount, provedCount);
    evaluation.recall = divide(correctlyProvedCount, provableCount);
}

} // namespace

InferenceDataset readInferenceDataset(const DatasetOptions& options, const TaskContext& context) {
    if (options.negation) {
        throw UsageError("--negate requires the task sv, but the task is nli.");
    }
    std::vector<ColumnSpec> columns = getPairColumns();
    columns.push_back(
        {{"goldlabel", "label", "entailmentjudgment", "entailmentlabel", "gold", "answer", "relation"}});
    columns.push_back({{"fold", "split", "semevalset"}, ColumnSpec::Text, false});
    const auto table = DelimitedTableReader::readFile(options.path, std::move(columns), context);
    InferenceDataset dataset{.name = formatDatasetName(options), .report = table.report};
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        const auto gold = parseRelationLabel(table.getText(row, RelationLabelColumn));
        if (!options.fold.empty() &&
            normalizeLemma(table.getText(row, InferenceFoldColumn)) != normalizeLemma(options.fold)) {
            dataset.report.addSkippedRow("it is in another fold", table.getLineNumber(row));
        } else if (!gold) {
            dataset.report.addSkippedRow("the label is not entailment, contradiction or neutral",
                                         table.getLineNumber(row));
        } else {
            dataset.report.addUsedRows();
            dataset.items.push_back(
                {table.getText(row, PremiseColumn), table.getText(row, ConclusionColumn), *gold});
        }
    }
    if (dataset.items.empty()) {
        throw Error("{} has no usable row: {}", options.path, dataset.report.formatSummary());
    }
    return dataset;
}

InferenceEvaluation evaluateInference(const Model& model, InferenceDataset dataset, std::uint32_t seed,
                                      const TaskContext& context) {
    InferenceEvaluation evaluation{.dataset = std::move(dataset), .provenance = model.getProvenance()};
    const std::span<const InferenceDataset::Item> items = evaluation.dataset.items;
    evaluation.predictions.resize(items.size());
    // Batches bound the memory of the parse trees.
    constexpr std::size_t batchSize = 1000;
    for (std::size_t first = 0; first < items.size(); first += batchSize) {
        context.reportProgress("Proving", static_cast<double>(first) / static_cast<double>(items.size()));
        const auto batch = items.subspan(first, std::min(batchSize, items.size() - first));
        const ParsedSentences sentences(model, batch, context);
        parallelFor(batch.size(), [&](std::size_t index) {
            context.throwIfCancelled();
            const auto& premise = sentences[batch[index].premise];
            const auto& conclusion = sentences[batch[index].conclusion];
            InferenceEvaluation::Prediction& prediction = evaluation.predictions[first + index];
            if (premise && conclusion) {
                prediction.relation = decideRelation(model, *premise, *conclusion, context);
            } else {
                prediction.parseError = premise ? conclusion.error() : premise.error();
            }
            const std::optional<InferenceRelation> gold = batch[index].gold;
            prediction.isCorrect =
                gold ? prediction.relation == gold : prediction.relation != InferenceRelation::Entailment;
        });
    }
    computeInferenceStatistics(evaluation);
    evaluation.interval = computeAccuracyInterval(evaluation.predictions, seed, context);
    return evaluation;
}

} // namespace loewner
