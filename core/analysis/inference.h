#pragma once

// Entailment and contradiction between phrases, by natural logic. It depends on no rule of composition.

#include "core/base/task_context.h"
#include "core/semantics/proof.h"
#include "core/syntax/phrase.h"

namespace loewner {

struct InferenceResult {
    Phrase premise;
    Phrase conclusion;
    InferenceRelation relation = InferenceRelation::Neutral;
    /// To "does the premise entail the conclusion?": that of the weakest step, and No for a contradiction.
    Answer answer = Answer::Unknown;
    /// The measure `entail`. Empty if the phrases could not be aligned.
    std::optional<double> score{};
    /// If `relation` is Neutral, the nearest attempt, whose weakest step is the one that fails.
    Proof proof{};
};

/// Thread-safe. For two single words, `answer` and `score` are those of classifyWordRelation.
InferenceResult decideInference(const Model& model, const Phrase& premise, const Phrase& conclusion,
                                const TaskContext& context = {});

/// The `relation` of decideInference, without the search for the step that fails.
InferenceRelation decideRelation(const Model& model, const Phrase& premise, const Phrase& conclusion,
                                 const TaskContext& context = {});

/// The measure `symb`: whether there is a proof of entailment whose replacements are all listed in the
/// lexicon. Empty if the phrases could not be aligned.
std::optional<bool> hasListedProof(const Model& model, const Phrase& premise, const Phrase& conclusion);

/// The premise and the conclusion that one sentence asks about: "whale" and "fish" for "is a whale a fish?",
/// "small dogs" and "animals" for "all small dogs are animals", "dogs" and "non-cats" for "no dogs are cats".
/// Throws an Error for a sentence of another form.
std::array<std::string, 2> splitClaim(const Model& model, std::string_view text);

} // namespace loewner
