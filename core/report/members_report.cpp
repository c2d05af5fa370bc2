#include "core/report/members_report.h"

#include "core/base/json.h"
#include "core/base/text.h"

#include <format>

namespace loewner {
namespace {

std::string joinMemberWords(const MemberList& list) {
    return joinStrings(list.members | std::views::transform(&Member::word) | std::ranges::to<std::vector>(),
                       ", ");
}

/// The words from a node's phrase to its parent: "small dogs", "dogs … cats".
std::string formatStepWords(const SyntaxTree& tree, NodeId id) {
    constexpr std::size_t maxWordCount = 4;
    std::vector<NodeId> ids = tree.findSubtree(id);
    ids.push_back(tree[id].parent.value_or(id));
    const auto [first, last] = std::ranges::minmax(ids);
    if (last - first >= maxWordCount) {
        return std::format("{} … {}", tree[first].formatLabel(), tree[last].formatLabel());
    }
    std::vector<std::string> words;
    for (NodeId word = first; word <= last; ++word) {
        words.push_back(tree[word].formatLabel());
    }
    return joinStrings(words, " ");
}

} // namespace

std::string formatMembersHeading(const MemberList& list) {
    if (list.terms.empty()) {
        return std::format("The operator {} is no sum of instances, so it has no members", list.formula);
    }
    std::vector<std::string> words;
    for (const Term& term : list.terms) {
        for (const SenseSelector& selector : term.selectors) {
            if (const std::string word = formatLemma(selector.lemma); !std::ranges::contains(words, word)) {
                words.push_back(word);
            }
        }
    }
    const char* relation = list.members.empty()
                               ? (list.areAlternatives ? "No alternative to" : "No matching instance of")
                           : list.areAlternatives ? "Plausible alternatives to"
                                                  : "Instances of";
    return std::format("{} “{}”", relation, joinStrings(words, "”, “"));
}

std::string formatMembersSummary(const MemberList& list) {
    return std::format("{}{}{}.", formatMembersHeading(list), list.members.empty() ? "" : ": ",
                       joinMemberWords(list));
}

ResultTable buildMembersTable(const MemberList& list) {
    constexpr std::size_t maxSynonymCount = 3;
    ResultTable table{.header = {"member", "weight", "synonyms"}};
    for (const Member& member : list.members) {
        const auto synonyms =
            std::span(member.synonyms).first(std::min(maxSynonymCount, member.synonyms.size()));
        table.rows.push_back({member.word, member.weight, joinStrings(synonyms, ", ")});
    }
    return table;
}

ResultTable buildStepMembersTable(const std::array<Phrase, 2>& phrases,
                                  const std::array<std::vector<MemberList>, 2>& steps) {
    ResultTable table{.header = {"step", "members"}};
    for (const Direction side : bothDirections) {
        for (const MemberList& list : steps[side]) {
            const std::string words =
                list.appliedNode ? formatStepWords(phrases[side].tree, *list.appliedNode) : "whole phrase";
            table.rows.push_back({(side == Forward ? "A: " : "B: ") + words,
                                  list.members.empty()
                                      ? "none"
                                      : (list.areAlternatives ? "perhaps " : "") + joinMemberWords(list)});
        }
    }
    return table;
}

QJsonObject membersToJson(const MemberList& list) {
    QJsonArray members;
    for (const Member& member : list.members) {
        members.append(QJsonObject{{"word", json::toJson(member.word)},
                                   {"weight", member.weight},
                                   {"sense", json::toJson(member.term.formatText())},
                                   {"synonyms", json::toJson(member.synonyms)}});
    }
    return {{"members", members},
            {"formula", json::toJson(list.formula)},
            {"alternatives", list.areAlternatives}};
}

} // namespace loewner
