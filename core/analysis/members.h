#pragma once

// What a phrase denotes: its instances under the rule `restrict`, with synonyms merged.

#include "core/analysis/derivation_selector.h"
#include "core/base/task_context.h"
#include "core/semantics/composition_options.h"
#include "core/syntax/phrase.h"

namespace loewner {

struct MemberOptions {
    int maxMemberCount = 20;
    /// Only the scaling is read, and only whitening changes the weights.
    CompositionOptions composition;

    static const ParameterSchema<MemberOptions>& getSchema();
    bool operator==(const MemberOptions&) const = default;
};

struct Member {
    /// The most familiar name, for display: "tiger snake".
    std::string word;
    /// Selects the member's sense.
    Term term;
    std::vector<std::string> synonyms;
    /// The heaviest member has 1.
    double weight = 0;
};

struct MemberList {
    /// The step under `restrict`: "R(venomous (a), animal (n))".
    std::string formula;
    /// By descending weight.
    std::vector<Member> members;
    /// The words of which `members` are instances, or to which they are alternatives. Empty if the step has
    /// no instances, as a pronoun has none.
    std::vector<Term> terms;
    bool areAlternatives = false;
    /// From findMembersAtEachStep: the node that the step applies to its parent. Empty for the whole phrase.
    std::optional<NodeId> appliedNode{};
};

/// The members of one step of the derivation of `phrase`, or of the whole phrase if that step does not exist.
/// `step.side` is ignored.
MemberList findMembers(const Model& model, const Phrase& phrase, const MemberOptions& options = {},
                       const DerivationSelector& step = {}, const TaskContext& context = {});

/// The distinct steps that have instances, each after its operands, and last the whole phrase.
std::vector<MemberList> findMembersAtEachStep(const Model& model, const Phrase& phrase,
                                              const MemberOptions& options = {},
                                              const TaskContext& context = {});

} // namespace loewner
