#include "core/analysis/vocabulary_search.h"

#include "core/lexicon/morphology.h"
#include "core/model/operator_builder.h"

#include <QString>

#include <algorithm>
#include <unordered_map>

namespace loewner {
namespace {

bool isVocabularyBaseForm(const Model& model, std::string_view word, PartOfSpeech pos) {
    const Lexicon& dictionary = model.getDictionary();
    if (std::ranges::none_of(QString::fromUtf8(word), [](QChar character) { return character.isLetter(); }) ||
        isFunctionWord(word) ||
        !findBaseForms(model.getLexicon(), dictionary, word, PartOfSpeech::Any).empty()) {
        return false;
    }
    const std::vector<BaseForm> forms = findBaseForms(dictionary, dictionary, word, PartOfSpeech::Any);
    return forms.empty() || (forms.front().lemma == word && areCompatible(forms.front().pos, pos));
}

} // namespace

std::vector<Instance> listVocabularyRows(const Model& model, const TaskContext& context) {
    const Embeddings& embeddings = model.getEmbeddings();
    const auto build = [&](MappedArrayWriter& writer) {
        std::vector<Instance> rows;
        for (EmbeddingRow row = 0; row < embeddings.getOriginalRowCount(); ++row) {
            context.throwIfCancelled();
            const std::string_view word = embeddings.getWord(row);
            if (!model.getLexicon().findLemma(word) && embeddings.findRow(word) == row) {
                rows.push_back({.row = row});
            }
        }
        writer.write("rows", rows);
    };
    const MappedArrayFile storage =
        model.getOperatorBuilder()->getOrBuildDerived("vocabulary-1", build, context);
    return std::ranges::to<std::vector>(storage.getArray<Instance>("rows"));
}

std::vector<VocabularyWord> selectVocabularyWords(const Model& model, std::span<const Instance> rows,
                                                  std::span<const double> scores, PartOfSpeech pos,
                                                  std::size_t maxCount, const TaskContext& context) {
    // A heap, since only a few of the rows are examined.
    std::vector<std::pair<double, EmbeddingRow>> heap;
    for (const auto& [score, instance] : std::views::zip(scores, rows)) {
        if (std::isfinite(score)) {
            heap.emplace_back(-score, instance.row);
        }
    }
    std::ranges::make_heap(heap, std::greater());
    std::vector<VocabularyWord> words;
    std::unordered_map<SynsetId, std::size_t> indexBySense;
    for (; !heap.empty() && words.size() < maxCount; heap.pop_back()) {
        context.throwIfCancelled();
        std::ranges::pop_heap(heap, std::greater());
        std::string word(model.getEmbeddings().getWord(heap.back().second));
        if (!isVocabularyBaseForm(model, word, pos)) {
            continue;
        }
        const std::vector<Sense> senses = model.getDictionary().getSenses(word, pos);
        const std::size_t index =
            senses.empty() ? words.size()
                           : indexBySense.try_emplace(senses.front().synset, words.size()).first->second;
        if (index == words.size()) {
            words.push_back({std::move(word)});
        } else {
            words[index].synonyms.push_back(std::move(word));
        }
    }
    return words;
}

std::vector<VocabularyWord> findOverlappingVocabulary(const Model& model, const Term& term,
                                                      std::size_t maxCount, const TaskContext& context) {
    const std::vector<Instance> rows = listVocabularyRows(model, context);
    if (rows.empty()) {
        return {};
    }
    const OperatorBuilder& builder = *model.getOperatorBuilder();
    const Matrix& whitening = builder.getWhiteningMatrix();
    const auto build = [&](MappedArrayWriter& writer) {
        writer.write("squaredNorms", builder.computeSquaredProjections(rows, whitening, context));
    };
    const MappedArrayFile norms = builder.getOrBuildDerived("vocabulary-norms-1", build, context);
    const WordOperatorHandle word = model.getWordOperator(term, context);
    // ṽᵀ B̃ ṽ / ṽᵀṽ, where ṽ = W v.
    const Vector overlaps =
        builder
            .computeSquaredProjections(rows, whitening * computeFactor(*word->getWhitenedOperator()), context)
            .cwiseQuotient(Vector::Map(norms.getArray<double>("squaredNorms").data(), std::ssize(rows)));
    return selectVocabularyWords(model, rows, {overlaps.data(), rows.size()}, term.getPartOfSpeech(),
                                 maxCount, context);
}

} // namespace loewner
