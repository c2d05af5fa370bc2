// Fits the constants of core/analysis/evidence_model, and measures the answers on categories that were not
// fitted.
//
// Usage: loewner_calibrate CATEGORIES DIRECTORY, where CATEGORIES is a table of word1, word2 and label, and
// DIRECTORY holds the four files of the Hypernymy Suite.

#include "core/analysis/word_relation.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/evaluation/statistics.h"
#include "tests/support/held_out_members.h"
#include "tools/calibration/regression.h"

#include <algorithm>
#include <iostream>
#include <print>

namespace loewner {
namespace {

/// Answers, grouped by category.
class AnswerTally {
public:
    void addAnswer(std::size_t categoryIndex, Answer answer) {
        counts_.resize(std::max(counts_.size(), categoryIndex + 1));
        ++counts_[categoryIndex][std::to_underlying(answer)];
    }

    /// The percentage of answers from `lowest` to `highest`, with the 95% interval of a bootstrap over
    /// categories.
    std::string formatRate(Answer lowest, Answer highest) const {
        const auto computePercentage = [&](std::span<const Counts> categories) {
            double matchCount = 0;
            double totalCount = 0;
            for (const Counts& counts : categories) {
                for (std::size_t answer = 0; answer < counts.size(); ++answer) {
                    matchCount +=
                        answer >= std::to_underlying(lowest) && answer <= std::to_underlying(highest)
                            ? counts[answer]
                            : 0;
                    totalCount += counts[answer];
                }
            }
            return 100 * matchCount / totalCount;
        };
        Random random(1);
        std::vector<Counts> sample(counts_.size());
        std::vector<double> replicates(2000);
        for (double& replicate : replicates) {
            std::ranges::generate(sample, [&] { return random.drawElement(counts_); });
            replicate = computePercentage(sample);
        }
        const Interval interval = computePercentileInterval(replicates).value();
        return std::format("{:.1f} ({:.1f}–{:.1f})", computePercentage(counts_), interval.low, interval.high);
    }

private:
    using Counts = std::array<double, 5>;
    std::vector<Counts> counts_;
};

void printCategoryRow(std::string_view title, std::span<const LabeledPair> pairs,
                      const std::function<Answer(std::size_t pairIndex)>& getAnswer) {
    using enum Answer;
    AnswerTally truePairs;
    AnswerTally falsePairs;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        (pairs[index].isTrue ? truePairs : falsePairs)
            .addAnswer(pairs[index].categoryIndex, getAnswer(index));
    }
    std::println("| {} | {} | {} | {} | {} |", title, truePairs.formatRate(No, No),
                 truePairs.formatRate(Depends, Yes), falsePairs.formatRate(Probably, Yes),
                 falsePairs.formatRate(No, No));
}

/// `examples` starts with one for each of `pairs`.
void printCategoryTable(std::span<const LabeledPair> pairs, std::span<const TrainingExample> examples) {
    std::vector<TrainingExample> foldExamples;
    std::map<std::size_t, FittedModel> modelByCategory;
    const auto crossValidate = [&](std::size_t pairIndex) {
        const std::size_t category = pairs[pairIndex].categoryIndex;
        if (!modelByCategory.contains(category)) {
            foldExamples.assign_range(examples | std::views::filter([&](const TrainingExample& example) {
                                          return example.source != TrainingExample::Source::Categories ||
                                                 example.categoryIndex != category;
                                      }));
            modelByCategory[category] = fitEvidenceModel(foldExamples);
        }
        return modelByCategory[category].decideAnswer(examples[pairIndex]);
    };
    std::println("\n| % of {} pairs | True: no | True: yes, probably or depends | False: yes or probably | "
                 "False: no |",
                 pairs.size());
    printCategoryRow("Cross-validated", pairs, crossValidate);
    printCategoryRow("Look-up alone", pairs, [&](std::size_t index) {
        return examples[index].listedAnswer.value_or(Answer::Unknown);
    });
    for (const auto& [title, model] : {std::pair("Built-in weights", getDefaultModel()),
                                       std::pair("Random vectors", loadModel({.randomSeed = 1}))}) {
        printCategoryRow(title, pairs, [&](std::size_t index) {
            return classifyWordRelation(*model, pairs[index].a, pairs[index].b).answer;
        });
    }
}

void printRemovedMemberTable() {
    constexpr std::size_t categoryCount = 80;
    const TemporaryDirectory directory;
    std::println("\n| % yes or probably | Removed members | Random nouns | Members of other categories |");
    for (const HeldOutMembers::Size size : {HeldOutMembers::Size::Small, HeldOutMembers::Size::Large}) {
        HeldOutMembers heldOut(size, categoryCount, 1, directory);
        for (const bool usesRandomVectors : {false, true}) {
            heldOut.config.randomSeed =
                usesRandomVectors ? decltype(heldOut.config.randomSeed)(1) : std::nullopt;
            const ModelPtr model = loadModel(heldOut.config);
            std::array<AnswerTally, 3> tallies;
            for (const auto& [word, category, kind, categoryIndex] : heldOut.cases) {
                tallies[std::to_underlying(kind)].addAnswer(
                    categoryIndex, classifyWordRelation(*model, word, category).answer);
            }
            std::print("| {}{} |", size == HeldOutMembers::Size::Small ? "8 members" : "Large",
                       usesRandomVectors ? ", random vectors" : "");
            for (const AnswerTally& tally : tallies) {
                std::print(" {} |", tally.formatRate(Answer::Probably, Answer::Yes));
            }
            std::println();
        }
    }
}

} // namespace
} // namespace loewner

int main(int argc, char** argv) {
    using namespace loewner;
    try {
        if (argc != 3) {
            throw Error("Usage: loewner_calibrate CATEGORIES DIRECTORY");
        }
        const std::vector<LabeledPair> pairs = readCategoryPairs(*getDefaultModel(), argv[1]);
        const std::vector<TrainingExample> examples = buildTrainingSet(pairs, argv[2]);
        const FittedModel model = fitEvidenceModel(examples);
        std::println("weights{{{:n:.2f}}}\nminPlausibleLogit = {:.2f}", model.weights,
                     model.minPlausibleLogit);
        printCategoryTable(pairs, examples);
        printRemovedMemberTable();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
