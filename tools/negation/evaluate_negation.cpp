// Correlates the weights of the alternatives to "not X", and the plain cosine, with people's ratings of "this
// is not X, it is Y" (Kruszewski et al. 2016).

#include "core/base/error.h"
#include "core/evaluation/statistics.h"
#include "core/formats/delimited_table_reader.h"
#include "core/formats/table_format.h"
#include "core/model/operator_builder.h"
#include "core/semantics/composer.h"

#include <iostream>
#include <map>
#include <print>

namespace loewner {
namespace {

enum ColumnIndex : std::uint8_t { NegatedColumn, AlternativeColumn, RatingColumn, SplitColumn };

struct SplitScores {
    std::size_t rowCount = 0;
    std::vector<Observation> alternatives;
    std::vector<Observation> cosines;
};

std::optional<Term> findNounOrOtherTerm(const Model& model, const std::string& word) {
    return findTerm(model, word, PartOfSpeech::Noun).or_else([&] { return findTerm(model, word); });
}

/// 0 for a row that is no alternative.
double findAlternativeWeight(const Model& model, const Term& negated, EmbeddingRow row) {
    const Phrase phrase = Phrase::fromTree(SyntaxTree({{.term = negated, .isNegated = true}}));
    const Derivation derivation =
        Composer(model, {&phrase, 1}, {}).composePhrase(phrase, {}, DerivationPurpose::Members);
    const std::optional<WeightedInstances>& alternatives = derivation.root.meaning->getInstances();
    if (!alternatives) {
        return 0;
    }
    const auto match = std::ranges::find(alternatives->instances, row, &Instance::row);
    return match == alternatives->instances.end()
               ? 0
               : alternatives->weights[match - alternatives->instances.begin()];
}

double computePearson(std::span<const Observation> sample) {
    Matrix columns(sample.size(), 2);
    for (Index index = 0; index < columns.rows(); ++index) {
        columns.row(index) << sample[index].score, sample[index].gold;
    }
    const Matrix centered = columns.rowwise() - columns.colwise().mean();
    return centered.col(0).normalized().dot(centered.col(1).normalized());
}

/// A row is scored if both words have a vector.
std::map<std::string, SplitScores> scoreRatings(const Model& model, const std::string& path) {
    const auto table = DelimitedTableReader::readFile(
        path, {{{"negated"}}, {{"alternative"}}, {{"meanrating"}, ColumnSpec::Number}, {{"split"}}});
    std::map<std::string, SplitScores> scoresBySplit;
    for (std::size_t rowIndex = 0; rowIndex < table.getRowCount(); ++rowIndex) {
        SplitScores& scores = scoresBySplit[table.getText(rowIndex, SplitColumn)];
        ++scores.rowCount;
        const std::array terms{findNounOrOtherTerm(model, table.getText(rowIndex, NegatedColumn)),
                               findNounOrOtherTerm(model, table.getText(rowIndex, AlternativeColumn))};
        std::vector<Instance> words;
        for (const std::optional<Term>& term : terms) {
            if (const auto row = term.and_then(
                    [&](const Term& word) { return model.getEmbeddings().findRow(word.getLemma()); })) {
                words.push_back({*row});
            }
        }
        if (words.size() == 2) {
            const double rating = table.getNumber(rowIndex, RatingColumn).value();
            const Matrix vectors = model.getOperatorBuilder()->buildFactor(words).colwise().normalized();
            scores.cosines.push_back({vectors.col(0).dot(vectors.col(1)), rating});
            scores.alternatives.push_back(
                {findAlternativeWeight(model, terms[0].value(), words[1].row), rating});
        }
    }
    return scoresBySplit;
}

} // namespace
} // namespace loewner

int main(int argc, char** argv) {
    using namespace loewner;
    try {
        if (argc != 2 && argc != 3) {
            throw Error("Usage: loewner_negation RATINGS [VECTORS]");
        }
        const ModelPtr model =
            loadModel(argc == 3 ? ModelConfig{.inputPaths = {{getVectorsFormat(), argv[2]}}} : ModelConfig());
        ResultTable results{.header = {"split", "scored", "score", "Pearson", "Spearman"}};
        for (const auto& [split, scores] : scoreRatings(*model, argv[1])) {
            for (const auto& [name, sample] :
                 {std::pair("alternatives", scores.alternatives), {"cosine", scores.cosines}}) {
                results.rows.push_back({split, std::format("{} of {}", sample.size(), scores.rowCount), name,
                                        computePearson(sample), computeSpearman(sortObservations(sample))});
            }
        }
        std::print("{}", formatTableAsMarkdown(results));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
