#include "core/formats/corpus_counts.h"

#include "core/base/text.h"
#include "core/base/thread_pool.h"
#include "core/lexicon/morphology.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace loewner {
namespace {

/// An index into the vocabulary, which is in descending order of frequency.
using CorpusWordId = std::uint32_t;

constexpr CorpusWordId noCorpusWord = std::numeric_limits<CorpusWordId>::max();
constexpr std::size_t maxCorpusVocabularySize = 100'000;
constexpr std::size_t maxCorpusContextCount = 10'000;
constexpr std::size_t corpusWindowRadius = 5;

/// Empty for a token that gets no vector: a function word, a number or a comma.
std::string findCorpusLemma(const std::string& token, const Lexicon& dictionary) {
    std::string word = normalizeLemma(token);
    if (word.ends_with("'s")) {
        word.resize(word.size() - 2);
    }
    if (word.find_first_not_of("0123456789,-_'") == std::string::npos || isFunctionWord(word)) {
        return "";
    }
    const std::optional<LemmaId> lemma = findBaseForm(dictionary, dictionary, word, PartOfSpeech::Any);
    return lemma ? std::string(dictionary.getLemma(*lemma)) : word;
}

/// The first pass. Fills all of `counts` but the matrices, and returns the word of each TokenId.
std::vector<CorpusWordId> selectCorpusVocabulary(CorpusReader& reader, const Lexicon& dictionary,
                                                 CorpusCounts& counts, const TaskContext& context) {
    std::vector<std::size_t> countByToken;
    const auto countTokens = [&](std::span<const TokenId> sentence) {
        countByToken.resize(reader.getTokens().size());
        for (const TokenId token : sentence) {
            ++countByToken[token];
        }
    };
    reader.readSentences("Counting the words of the corpus", countTokens, context);

    const std::span<const std::string> tokens = reader.getTokens();
    std::vector<std::string> lemmaByToken(tokens.size());
    parallelForChunks(tokens.size(), 1024, [&](std::size_t first, std::size_t size) {
        context.throwIfCancelled();
        for (std::size_t token = first; token < first + size; ++token) {
            lemmaByToken[token] = findCorpusLemma(tokens[token], dictionary);
        }
    });
    std::unordered_map<std::string_view, std::size_t> countByLemma;
    for (TokenId token = 0; token < tokens.size(); ++token) {
        context.throwIfCancelled();
        counts.wordCount += tokens[token] == "," ? 0 : countByToken[token];
        countByLemma[lemmaByToken[token]] += countByToken[token];
    }
    // A small corpus has few repeated words.
    counts.minOccurrenceCount = std::clamp<std::size_t>(counts.wordCount / 100'000, 1, 3);
    std::vector<std::pair<std::string_view, std::size_t>> vocabulary;
    std::ranges::copy_if(countByLemma, std::back_inserter(vocabulary), [&](const auto& entry) {
        return !entry.first.empty() && entry.second >= counts.minOccurrenceCount;
    });
    const std::size_t vocabularySize = std::min(vocabulary.size(), maxCorpusVocabularySize);
    std::ranges::partial_sort(vocabulary, vocabulary.begin() + static_cast<std::ptrdiff_t>(vocabularySize),
                              [](const auto& a, const auto& b) {
                                  return std::tie(b.second, a.first) < std::tie(a.second, b.first);
                              });
    std::unordered_map<std::string_view, CorpusWordId> idByLemma;
    for (const auto& [lemma, count] : std::span(vocabulary).first(vocabularySize)) {
        idByLemma.emplace(lemma, static_cast<CorpusWordId>(idByLemma.size()));
        counts.cooccurrences.words.emplace_back(lemma);
    }
    return std::ranges::to<std::vector>(std::views::transform(lemmaByToken, [&](const std::string& lemma) {
        const auto entry = idByLemma.find(lemma);
        return entry == idByLemma.end() ? noCorpusWord : entry->second;
    }));
}

/// Buffers a batch of text, and then visits each word's occurrences together. One row of counts is then dense
/// at a time, and stays in the processor's cache.
class WindowCounter {
public:
    WindowCounter(std::size_t wordCount, std::size_t contextCount, const TaskContext& context)
        : contextCount_(contextCount), context_(context), rows_(wordCount) {
        endSentence();
    }

    void addWord(CorpusWordId word) { batch_.push_back(word); }

    void endSentence() {
        constexpr std::size_t maxBatchSize = 1 << 22;
        // The padding keeps a window within its sentence.
        batch_.insert(batch_.end(), corpusWindowRadius, noCorpusWord);
        if (batch_.size() >= maxBatchSize) {
            countBatch();
        }
    }

    SparseFloatMatrix buildMatrix() && {
        countBatch();
        SparseFloatMatrix matrix(std::ssize(rows_), static_cast<Eigen::Index>(contextCount_));
        matrix.reserve(std::transform_reduce(rows_.begin(), rows_.end(), Eigen::Index(0), std::plus(),
                                             [](const Row& row) { return std::ssize(row); }));
        for (Eigen::Index word = 0; word < matrix.rows(); ++word) {
            context_.throwIfCancelled();
            Row row = std::move(rows_[word]);
            std::ranges::sort(row);
            matrix.startVec(word);
            for (const auto& [contextWord, count] : row) {
                matrix.insertBack(word, contextWord) = static_cast<float>(count);
            }
        }
        matrix.finalize();
        return matrix;
    }

private:
    /// Contexts and their counts, in any order.
    using Row = std::vector<std::pair<CorpusWordId, std::uint32_t>>;

    void countBatch() {
        // A counting sort of the positions by word.
        std::vector<std::uint32_t> offsets(rows_.size() + 2);
        for (const CorpusWordId word : batch_) {
            if (word != noCorpusWord) {
                ++offsets[word + 2];
            }
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        std::vector<std::uint32_t> positions(offsets.back());
        for (std::uint32_t position = 0; position < batch_.size(); ++position) {
            if (batch_[position] != noCorpusWord) {
                positions[offsets[batch_[position] + 1]++] = position;
            }
        }
        parallelForChunks(rows_.size(), 64, [&](std::size_t firstWord, std::size_t wordCount) {
            std::vector<std::uint32_t> denseRow(contextCount_);
            for (std::size_t word = firstWord; word < firstWord + wordCount; ++word) {
                context_.throwIfCancelled();
                if (offsets[word] < offsets[word + 1]) {
                    countWindows(
                        std::span(positions).subspan(offsets[word], offsets[word + 1] - offsets[word]),
                        denseRow, rows_[word]);
                }
            }
        });
        batch_.assign(corpusWindowRadius, noCorpusWord);
    }

    /// `denseRow` is zero before and after.
    void countWindows(std::span<const std::uint32_t> positions, std::vector<std::uint32_t>& denseRow,
                      Row& row) const {
        for (const auto& [contextWord, count] : row) {
            denseRow[contextWord] = count;
        }
        for (const std::size_t center : positions) {
            for (std::size_t index = center - corpusWindowRadius; index <= center + corpusWindowRadius;
                 ++index) {
                const CorpusWordId contextWord = batch_[index];
                if (index != center && contextWord < contextCount_ && denseRow[contextWord]++ == 0) {
                    row.emplace_back(contextWord, 0);
                }
            }
        }
        for (auto& [contextWord, count] : row) {
            count = std::exchange(denseRow[contextWord], 0);
        }
    }

    std::size_t contextCount_;
    const TaskContext& context_;
    std::vector<Row> rows_;
    std::vector<CorpusWordId> batch_;
};

} // namespace

CorpusCounts countCooccurrences(CorpusReader& reader, const Lexicon& dictionary, const TaskContext& context) {
    CorpusCounts counts;
    const std::vector<CorpusWordId> wordByToken = selectCorpusVocabulary(reader, dictionary, counts, context);
    const std::size_t wordCount = counts.cooccurrences.words.size();
    const std::size_t contextCount = std::min(wordCount, maxCorpusContextCount);
    WindowCounter counter(wordCount, contextCount, context);
    const auto addSentence = [&](std::span<const TokenId> sentence) {
        for (const TokenId token : sentence) {
            // A token is new only if the file has changed since the first pass.
            if (token < wordByToken.size() && wordByToken[token] != noCorpusWord) {
                counter.addWord(wordByToken[token]);
            }
        }
        counter.endSentence();
    };
    reader.readSentences("Counting co-occurrences", addSentence, context);
    counts.cooccurrences.counts = std::move(counter).buildMatrix();

    std::vector<Eigen::Triplet<float>> entries;
    entries.reserve(contextCount);
    for (int word = 0; std::cmp_less(word, contextCount); ++word) {
        entries.emplace_back(word, word, 1);
    }
    counts.cooccurrences.contextSelector =
        buildIndicatorMatrix(std::ssize(entries), static_cast<Eigen::Index>(wordCount), entries);
    return counts;
}

} // namespace loewner
