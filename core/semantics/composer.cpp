#include "core/semantics/composer.h"

#include "core/base/error.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// Every lemma that has a vector, with the largest weight that it has in any word.
std::vector<Instance> collectMaxWeightInstances(const Model& model) {
    Term allWords;
    for (LemmaId lemma = 0; lemma < model.getLexicon().getLemmaCount(); ++lemma) {
        allWords.selectors.push_back({std::string(model.getLexicon().getLemma(lemma))});
    }
    std::vector<Instance> instances = model.findInstances(allWords).instances;
    for (Instance& instance : instances) {
        // A word's weight in its own operator is at least 1, whatever the weights of the links to it.
        instance.weight = std::max(instance.weight, 1.0F);
    }
    return instances;
}

/// An upper bound on the eigenvalues of every word in the lexicon.
double getLexiconLargestEigenvalue(const Model& model, const TaskContext& context) {
    const OperatorBuilder& builder = *model.getOperatorBuilder();
    const bool isWeighted = model.getConfig().usesCountWeights;
    const auto build = [&](MappedArrayWriter& writer) {
        const OperatorPtr g = isWeighted ? builder.buildOperator(collectMaxWeightInstances(model), context)
                                         : builder.buildOperator(builder.getAllInstances(), context);
        writer.writeValue<double>("value", g->getLargestEigenvalue());
    };
    // OperatorBuilder's cache key does not cover the weights, so they are part of the format id.
    return builder.getOrBuildDerived(isWeighted ? "eigenvalue-1-weighted" : "eigenvalue-1", build, context)
        .getValue<double>("value");
}

/// Whether `restrict` combines any two words of `phrase`.
bool usesRestriction(const Phrase& phrase, const RulePtr& phraseRule) {
    return !phrase.isWord() && std::ranges::any_of(phrase.tree.getNodes(), [&](const SyntaxNode& node) {
        return resolveWordRule(node, phraseRule)->weighsInstances();
    });
}

} // namespace

Composer::Composer(const Model& model, std::span<const Phrase> comparedPhrases,
                   const CompositionOptions& options, const TaskContext& context)
    : model_(model), rule_(options.rule) {
    bool needsBoundedWords = false;
    for (const Phrase& phrase : comparedPhrases) {
        for (const SyntaxNode& node : phrase.tree.getNodes()) {
            // An unknown name must fail even if the rule is never applied.
            resolveWordRule(node, rule_);
        }
        PhraseWords words = loadWords(phrase.tree, context);
        needsBoundedWords = needsBoundedWords || !words.identityNodes.empty() || hasComplement(phrase.tree) ||
                            usesRestriction(phrase, rule_);
        wordsByPhrase_.push_back(std::move(words));
        summandCount_ = std::max(summandCount_, countSummands(phrase.tree));
    }
    scaling_ = resolveScaling(options.scaling, needsBoundedWords);
    if (scaling_->divisorScope != Scaling::DivisorScope::ComparedWords) {
        summandCount_ = 1;
    }
}

Composer::PhraseWords Composer::loadWords(const SyntaxTree& tree, const TaskContext& context) const {
    PhraseWords words;
    std::exception_ptr firstError;
    for (NodeId id = 0; id < tree.getNodeCount(); ++id) {
        std::optional<WordOperatorHandle>& word = words.operators.emplace_back();
        if (const std::optional<Term>& term = tree[id].term) {
            try {
                word = getWordHandle(*term, context);
            } catch (const Error&) {
                firstError = firstError ? firstError : std::current_exception();
            }
        }
        if (!word && isComposedWord(tree[id])) {
            words.identityNodes.push_back(id);
        }
    }
    if (firstError &&
        std::ranges::none_of(words.operators, [](const auto& word) { return word.has_value(); })) {
        std::rethrow_exception(firstError);
    }
    return words;
}

WordOperatorHandle Composer::getWordHandle(const Term& term, const TaskContext& context) const {
    for (const PhraseWords& words : wordsByPhrase_) {
        for (const std::optional<WordOperatorHandle>& word : words.operators) {
            if (word && (*word)->getTerm() == term) {
                return *word;
            }
        }
    }
    return model_.getWordOperator(term, context);
}

AppliedScaling Composer::computeAppliedScaling(const TaskContext& context) const {
    const bool hasDivisor = scaling_->divisorScope != Scaling::DivisorScope::None;
    return {scaling_, hasDivisor ? std::optional(getDivisor(context)) : std::nullopt, summandCount_};
}

const WordOperator* Composer::findWordOperator(std::size_t phraseIndex, NodeId id) const {
    const std::optional<WordOperatorHandle>& word = wordsByPhrase_[phraseIndex].operators[id];
    return word ? &**word : nullptr;
}

const WordOperator& Composer::getWordOperator(std::size_t phraseIndex) const {
    for (const std::optional<WordOperatorHandle>& word : wordsByPhrase_[phraseIndex].operators) {
        if (word) {
            return **word;
        }
    }
    throw Error("No word of the phrase has an operator.");
}

double Composer::getDivisor(const TaskContext& context) const {
    return divisor_.get([&] {
        if (scaling_->divisorScope == Scaling::DivisorScope::WholeLexicon) {
            return getLexiconLargestEigenvalue(model_, context);
        }
        double maximum = 0;
        for (const PhraseWords& words : wordsByPhrase_) {
            for (const std::optional<WordOperatorHandle>& word : words.operators) {
                maximum = std::max(maximum, word ? (*word)->getOperator(context)->getLargestEigenvalue() : 0);
            }
        }
        return maximum > 0 ? maximum * summandCount_ : 1;
    });
}

MeaningPtr Composer::scaleWord(const WordOperator& word, bool keepsInstances,
                               const TaskContext& context) const {
    // Builds the operator cancellably before the scaling reads it.
    const Operator& unscaled = *word.getOperator(context);
    OperatorPtr scaled = scaling_->apply(word, [&] { return getDivisor(context); });
    if (!keepsInstances || word.getInstances().empty()) {
        return std::make_shared<const Meaning>(std::move(scaled));
    }
    const double factor = scaling_->isWhitening ? 1 : scaled->getTrace() / unscaled.getTrace();
    return std::make_shared<const Meaning>(
        std::move(scaled), WeightedInstances{.builder = model_.getOperatorBuilder(),
                                             .terms = {word.getTerm()},
                                             .instances = std::ranges::to<std::vector>(word.getInstances()),
                                             .weights = std::vector(word.getInstances().size(), factor),
                                             .isWhitened = scaling_->isWhitening});
}

Derivation Composer::composePhrase(const Phrase& phrase, const TaskContext& context,
                                   DerivationPurpose purpose) const {
    const bool isForMembers = purpose == DerivationPurpose::Members;
    const bool keepsInstances = isForMembers || usesRestriction(phrase, rule_);
    DerivationInput input{.model = model_,
                          .tree = phrase.tree,
                          .wordBound = 1.0 / summandCount_,
                          .rule = isForMembers ? getRule("restrict") : rule_,
                          .scaling = scaling_,
                          .purpose = purpose};
    for (const std::optional<WordOperatorHandle>& word : loadWords(phrase.tree, context).operators) {
        input.wordMeanings.push_back(word ? scaleWord(**word, keepsInstances, context) : nullptr);
    }
    return deriveTree(input, context);
}

Derivation composeSinglePhrase(const Model& model, const Phrase& phrase, const CompositionOptions& options,
                               const TaskContext& context) {
    requireFirstPower(options, "The operator of a phrase");
    return Composer(model, {&phrase, 1}, options, context).composePhrase(phrase, context);
}

} // namespace loewner
