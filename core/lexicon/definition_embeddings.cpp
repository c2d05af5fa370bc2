#include "core/lexicon/definition_embeddings.h"

#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/lexicon/count_embeddings.h"
#include "core/lexicon/morphology.h"

#include <QString>

#include <unordered_map>

namespace loewner {
namespace {

/// Lemmas × documents. A synset's document consists of its lemmas and the base forms of its gloss words.
SparseFloatMatrix buildTermDocumentMatrix(const Lexicon& wordnet, const TaskContext& context) {
    std::vector<Eigen::Triplet<float>> entries;
    std::unordered_map<std::string, std::optional<LemmaId>> baseFormByWord;
    for (SynsetId synset = 0; synset < wordnet.getSynsetCount(); ++synset) {
        context.throwIfCancelled();
        for (const LemmaId lemma : wordnet.getLemmas(synset)) {
            entries.emplace_back(lemma, synset, 1);
        }
        for (const std::string& word : splitDefinitionWords(wordnet.getGloss(synset))) {
            const auto [entry, isNew] = baseFormByWord.try_emplace(word);
            std::optional<LemmaId>& baseForm = entry->second;
            if (isNew) {
                baseForm = findBaseForm(wordnet, wordnet, word, PartOfSpeech::Any);
            }
            if (baseForm) {
                entries.emplace_back(*baseForm, synset, 1);
            }
        }
    }
    return buildIndicatorMatrix(static_cast<Eigen::Index>(wordnet.getLemmaCount()),
                                static_cast<Eigen::Index>(wordnet.getSynsetCount()), entries);
}

/// Contexts × lemmas: selects the lemmas that occur in at least `minDocumentCount` documents.
SparseFloatMatrix buildContextSelector(const SparseFloatMatrix& termDocumentMatrix) {
    constexpr float minDocumentCount = 5;
    std::vector<Eigen::Triplet<float>> entries;
    for (int lemma = 0; lemma < termDocumentMatrix.rows(); ++lemma) {
        if (termDocumentMatrix.row(lemma).sum() >= minDocumentCount) {
            entries.emplace_back(static_cast<int>(entries.size()), lemma, 1);
        }
    }
    return buildIndicatorMatrix(std::ssize(entries), termDocumentMatrix.rows(), entries);
}

void buildDefinitionEmbeddings(const Lexicon& wordnet, MappedArrayWriter& arrayWriter,
                               const TaskContext& context) {
    constexpr std::string_view stage = "Building the definition vectors";
    context.reportProgress(stage, 0);
    const SparseFloatMatrix termDocumentMatrix = buildTermDocumentMatrix(wordnet, context);
    context.reportProgress(stage, 0.1);
    CooccurrenceCounts cooccurrences{.contextSelector = buildContextSelector(termDocumentMatrix)};
    cooccurrences.counts =
        termDocumentMatrix *
        SparseFloatMatrix((cooccurrences.contextSelector * termDocumentMatrix).transpose());
    for (LemmaId lemma = 0; lemma < wordnet.getLemmaCount(); ++lemma) {
        cooccurrences.words.emplace_back(wordnet.getLemma(lemma));
    }
    EmbeddingsWriter writer(arrayWriter);
    addCountVectors(cooccurrences, stage, writer, context);
    if (writer.size() == 0) {
        throw Error("Cannot build definition vectors: {} has too little text in its {}. Load a vector file.",
                    wordnet.getName(), formatCount(wordnet.getSynsetCount(), "synset"));
    }
    writer.finish();
}

} // namespace

std::vector<std::string> splitDefinitionWords(std::string_view definition) {
    constexpr std::size_t minWordByteCount = 3;
    QString text = QString::fromUtf8(definition).toLower();
    for (QChar& character : text) {
        character = character.isLetter() || character.isMark() ? character : u' ';
    }
    const std::string letters = text.toStdString();
    std::vector<std::string> words;
    for (const std::string_view word : splitText(letters, " ")) {
        if (word.size() >= minWordByteCount) {
            words.push_back(normalizeLemma(word));
        }
    }
    return words;
}

Embeddings loadDefinitionEmbeddings(const Lexicon& wordnet, const TaskContext& context) {
    return Embeddings(getOrBuildCached(
        {"definitions-2", std::to_string(wordnet.getStorage().getChecksum())},
        [&](MappedArrayWriter& writer) { buildDefinitionEmbeddings(wordnet, writer, context); }, context));
}

} // namespace loewner
