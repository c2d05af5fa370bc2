#include "core/model/term_embeddings.h"

#include "core/base/cache.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/lexicon/definition_embeddings.h"
#include "core/lexicon/morphology.h"
#include "core/model/term.h"

#include <Eigen/Core>
#include <QRegularExpression>
#include <xxhash.h>

#include <algorithm>
#include <format>
#include <map>
#include <unordered_map>

namespace loewner {
namespace {

enum class TermVectorOrigin { Loaded, BaseForm, PartsAndDefinition, Parts, Definition, Spelling };

std::string formatTermVectorSummary(const std::map<TermVectorOrigin, std::size_t>& countByOrigin) {
    constexpr std::array descriptions{"already in the vectors",
                                      "from their lemma",
                                      "from their parts and definition",
                                      "from their parts",
                                      "from their definition or synonyms",
                                      "pseudo-random, as no part is known"};
    std::size_t totalCount = 0;
    std::vector<std::string> clauses;
    for (const auto& [origin, count] : countByOrigin) {
        totalCount += count;
        clauses.push_back(
            std::format("{} {}", formatInteger(count), descriptions[std::to_underlying(origin)]));
    }
    return std::format("Vectors of {}: {}.", formatCount(totalCount, "name"), joinStrings(clauses, "; "));
}

/// A weighted sum of unit vectors.
struct UnitVectorSum {
    Eigen::VectorXf sum;
    /// The number of terms that are rows of the embeddings, and the sum of those rows' lengths.
    std::size_t knownCount = 0;
    double knownLengthSum = 0;
};

class TermVectorBuilder {
public:
    TermVectorBuilder(const Embeddings& embeddings, const Lexicon& terms, const Lexicon& dictionary,
                      const TaskContext& context)
        : embeddings_(embeddings), terms_(terms), dictionary_(dictionary),
          dimensionCount_(static_cast<Eigen::Index>(embeddings.getDimensionCount())) {
        for (SynsetId synset = 0; synset < terms.getSynsetCount(); ++synset) {
            context.throwIfCancelled();
            for (const std::string& word : collectDocumentWords(synset)) {
                ++documentCountByWord_[word];
            }
        }
        constexpr std::size_t maxSampleCount = 1000;
        const std::size_t sampleCount = std::min(maxSampleCount, embeddings.size());
        for (std::size_t index = 0; index < sampleCount; ++index) {
            typicalLength_ += getRowVector(index * embeddings.size() / sampleCount).cast<double>().norm() /
                              static_cast<double>(sampleCount);
        }
    }

    std::pair<Eigen::VectorXf, TermVectorOrigin> buildVector(LemmaId lemma) {
        using enum TermVectorOrigin;
        const std::string name = splitSenseSuffix(std::string(terms_.getLemma(lemma))).lemma;
        if (const std::optional<EmbeddingRow> row = findWordRow(name)) {
            return {getRowVector(*row), BaseForm};
        }
        const UnitVectorSum parts = sumParts(name == terms_.getLemma(lemma) ? findSpelling(lemma) : name);
        const UnitVectorSum definition = sumDefinitions(lemma);
        // Where no part is known, the pseudo-random parts only keep the vectors of synonyms distinct.
        const float partWeight = parts.knownCount > 0 ? 1 : 0.3F;
        const Eigen::VectorXf direction = partWeight * parts.sum.normalized() + definition.sum.normalized();
        const UnitVectorSum& lengthSource = parts.knownCount > 0 ? parts : definition;
        const double length = lengthSource.knownCount > 0
                                  ? lengthSource.knownLengthSum / static_cast<double>(lengthSource.knownCount)
                                  : typicalLength_;
        const bool hasDefinition = !definition.sum.isZero();
        return {static_cast<float>(length) * direction.normalized(),
                parts.knownCount > 0 ? (hasDefinition ? PartsAndDefinition : Parts)
                                     : (hasDefinition ? Definition : Spelling)};
    }

private:
    Eigen::Map<const Eigen::VectorXf> getRowVector(EmbeddingRow row) const {
        return {embeddings_[row].data(), dimensionCount_};
    }

    /// The row of `word`, or else of its base form.
    std::optional<EmbeddingRow> findWordRow(const std::string& word) {
        const auto [entry, isNew] = rowByWord_.try_emplace(word);
        if (isNew) {
            entry->second = embeddings_.findRow(word).or_else([&] {
                return findBaseForm(dictionary_, dictionary_, word, PartOfSpeech::Any)
                    .and_then(
                        [&](LemmaId lemma) { return embeddings_.findRow(dictionary_.getLemma(lemma)); });
            });
        }
        return entry->second;
    }

    /// The original spelling, whose capitals delimit the parts of "MeatTopping".
    std::string findSpelling(LemmaId lemma) const {
        for (const Sense& sense : terms_.getSenses(lemma)) {
            for (const std::string_view spelling : terms_.getSpellings(sense.synset)) {
                if (normalizeLemma(spelling) == terms_.getLemma(lemma)) {
                    return std::string(spelling);
                }
            }
        }
        return std::string(terms_.getLemma(lemma));
    }

    /// The distinct content words of the synset's definition and, if it has several, of its lemmas.
    std::vector<std::string> collectDocumentWords(SynsetId synset) const {
        std::vector<std::string> words = splitDefinitionWords(terms_.getGloss(synset));
        if (const std::span<const LemmaId> lemmas = terms_.getLemmas(synset); lemmas.size() > 1) {
            for (const LemmaId lemma : lemmas) {
                words.append_range(splitDefinitionWords(terms_.getLemma(lemma)));
            }
        }
        std::erase_if(words, isFunctionWord);
        std::ranges::sort(words);
        words.erase(std::ranges::unique(words).begin(), words.end());
        return words;
    }

    /// A word without a row has a pseudo-random vector that depends only on its spelling, so that terms which
    /// share the word are similar.
    void addWord(const std::string& word, bool usesRow, float weight, UnitVectorSum& total) {
        if (const std::optional<EmbeddingRow> row = usesRow ? findWordRow(word) : std::nullopt) {
            const Eigen::VectorXd vector = getRowVector(*row).cast<double>();
            total.sum += weight * vector.normalized().cast<float>();
            total.knownCount += 1;
            total.knownLengthSum += vector.norm();
            return;
        }
        Random random(XXH32(word.data(), word.size(), 0));
        Eigen::VectorXf vector(dimensionCount_);
        std::ranges::generate(vector, [&] { return static_cast<float>(2 * random.drawUniform() - 1); });
        total.sum += weight * vector.normalized();
    }

    std::vector<std::string> splitName(const std::string& spelling) {
        static const QRegularExpression separator(R"([^\p{L}\p{M}\p{N}]+)");
        static const QRegularExpression caseBoundary(
            R"((?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}))");
        std::vector<std::string> words;
        for (const QString& token : QString::fromStdString(spelling).split(separator, Qt::SkipEmptyParts)) {
            const bool isKnown = findWordRow(normalizeLemma(token.toStdString())).has_value();
            for (const QString& word : isKnown ? QStringList{token} : token.split(caseBoundary)) {
                words.push_back(normalizeLemma(word.toStdString()));
            }
        }
        return words.empty() ? std::vector{spelling} : words;
    }

    /// From the end of the name, each part is the longest compound that has a row.
    UnitVectorSum sumParts(const std::string& spelling) {
        constexpr std::size_t maxCompoundWordCount = 3;
        // A function word only distinguishes "vitamin A" from "vitamin".
        constexpr float functionWordWeight = 0.3F;
        const std::vector<std::string> words = splitName(spelling);
        UnitVectorSum total{Eigen::VectorXf::Zero(dimensionCount_)};
        for (std::span remainder(words); !remainder.empty();) {
            std::size_t wordCount = std::min(maxCompoundWordCount, remainder.size());
            while (wordCount > 1 && !embeddings_.findRow(joinStrings(remainder.last(wordCount), "_"))) {
                --wordCount;
            }
            const std::string part = joinStrings(remainder.last(wordCount), "_");
            const bool isContentWord = !isFunctionWord(part);
            addWord(part, isContentWord, isContentWord ? 1 : functionWordWeight, total);
            remainder = remainder.first(remainder.size() - wordCount);
        }
        return total;
    }

    /// A word's weight is ln(1 + N / n), where n of the N synsets contain it. The lemma's own words are
    /// omitted.
    UnitVectorSum sumDefinitions(LemmaId lemma) {
        const std::vector<std::string> ownWords = splitDefinitionWords(terms_.getLemma(lemma));
        UnitVectorSum total{Eigen::VectorXf::Zero(dimensionCount_)};
        for (const Sense& sense : terms_.getSenses(lemma)) {
            for (const std::string& word : collectDocumentWords(sense.synset)) {
                const auto documentCount = static_cast<float>(documentCountByWord_.at(word));
                // An unknown word in a single definition would only add noise.
                if (!std::ranges::contains(ownWords, word) && (documentCount > 1 || findWordRow(word))) {
                    addWord(word, true,
                            std::log1p(static_cast<float>(terms_.getSynsetCount()) / documentCount), total);
                }
            }
        }
        return total;
    }

    const Embeddings& embeddings_;
    const Lexicon& terms_;
    const Lexicon& dictionary_;
    Eigen::Index dimensionCount_;
    double typicalLength_ = 0;
    std::unordered_map<std::string, std::size_t> documentCountByWord_;
    std::unordered_map<std::string, std::optional<EmbeddingRow>> rowByWord_;
};

} // namespace

CompletedEmbeddings completeEmbeddings(const Embeddings& embeddings, const Lexicon& terms,
                                       const Lexicon& dictionary, const TaskContext& context) {
    std::vector<LemmaId> missingLemmas;
    std::map<TermVectorOrigin, std::size_t> countByOrigin;
    for (LemmaId lemma = 0; lemma < terms.getLemmaCount(); ++lemma) {
        if (embeddings.findRow(terms.getLemma(lemma))) {
            ++countByOrigin[TermVectorOrigin::Loaded];
        } else {
            missingLemmas.push_back(lemma);
        }
    }
    if (missingLemmas.empty()) {
        return {embeddings, formatTermVectorSummary(countByOrigin)};
    }
    const auto build = [&](MappedArrayWriter& arrayWriter) {
        TermVectorBuilder builder(embeddings, terms, dictionary, context);
        EmbeddingsWriter writer(arrayWriter);
        std::map<TermVectorOrigin, std::size_t> counts = countByOrigin;
        for (const LemmaId lemma : missingLemmas) {
            context.reportProgress("Building the vectors of the terms",
                                   static_cast<double>(writer.size()) /
                                       static_cast<double>(missingLemmas.size()));
            const auto [vector, origin] = builder.buildVector(lemma);
            writer.add(terms.getLemma(lemma), {vector.data(), embeddings.getDimensionCount()});
            ++counts[origin];
        }
        writer.finish(formatTermVectorSummary(counts));
    };
    const std::string identity =
        std::format("{} {} {}", embeddings.getChecksum(), terms.getStorage().getChecksum(),
                    dictionary.getStorage().getChecksum());
    const Embeddings additional(getOrBuildCached({"terms-1", identity}, build, context));
    return {embeddings.appendRows(additional), std::string(additional.getReadSummary())};
}

} // namespace loewner
