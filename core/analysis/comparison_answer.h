#pragma once

#include "core/analysis/direction.h"
#include "core/analysis/inference.h"
#include "core/analysis/word_relation.h"

namespace loewner {

/// The answer for two phrases, with the senses that it is about. It needs no operator.
struct ComparisonAnswer {
    /// As typed, indexed by Direction.
    std::array<Phrase, 2> phrases;
    /// `phrases` with each word restricted to the sense that the answer uses. The node ids are the same.
    std::array<Phrase, 2> usedPhrases;
    Answer answer = Answer::Unknown;
    /// The measure `entail`.
    std::optional<double> score{};
    /// Exactly one is present: the first for two single words.
    std::optional<WordRelation> wordRelation{};
    std::optional<InferenceResult> inference{};
    /// Whether `usedPhrases` differ from `phrases`.
    bool restrictsSenses = false;
    /// False if the lexicon decides the answer although a word has no vector, and hence no operator.
    bool hasOperators = true;
};

/// The premise and the conclusion. If neither text parses, the Error refers to `a`.
std::array<Phrase, 2> parsePhrasePair(const Model& model, std::string_view a, std::string_view b);

ComparisonAnswer decideAnswer(const Model& model, const Phrase& premise, const Phrase& conclusion,
                              const TaskContext& context = {});

/// A replacement of a proof: the word at `specificNode` of the phrase `specificSide` must be a kind of the
/// word at `generalNode` of the other phrase.
struct WordReplacement {
    WordComparison words;
    Direction specificSide = Forward;
    NodeId specificNode = 0;
    NodeId generalNode = 0;
};

std::vector<WordReplacement> collectReplacements(const InferenceResult& inference);

/// `phrase` with another term at node `id`.
Phrase replaceTerm(const Phrase& phrase, NodeId id, Term term);

} // namespace loewner
