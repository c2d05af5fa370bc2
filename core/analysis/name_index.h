#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/lexicon.h"

#include <unordered_map>

namespace loewner {

/// Finds synsets by the words of their lemmas, whatever the punctuation and the grammatical number.
class NameIndex {
public:
    /// `dictionary` supplies the singular forms, and must outlive the index.
    NameIndex(const Lexicon& lexicon, std::span<const SynsetId> synsets, const Lexicon& dictionary,
              const TaskContext& context);

    /// The normalized words of a name or a definition, with nouns in the singular.
    std::vector<std::string> splitWords(std::string_view text) const;
    std::span<const SynsetId> findSynsets(std::span<const std::string> words) const;
    /// Of the synset's first lemma.
    const std::string& getHeadWord(SynsetId synset) const { return headWords_[synset]; }

    /// The words before the first function word that follows a content word: "bird" of "bird of prey".
    static std::span<const std::string> findHeadPhrase(std::span<const std::string> words);

private:
    const Lexicon& dictionary_;
    std::unordered_map<std::string, std::vector<SynsetId>> synsetsByKey_;
    std::vector<std::string> headWords_;
};

} // namespace loewner
