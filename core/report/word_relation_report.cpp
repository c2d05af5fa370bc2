#include "core/report/word_relation_report.h"

#include "core/analysis/evidence.h"
#include "core/analysis/link_obstacles.h"
#include "core/base/text.h"
#include "core/model/model.h"
#include "core/report/synset_path_report.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

constexpr std::size_t maxNamedInstanceCount = 3;

/// "pug", "pug, tabby, collie and 2 more"
std::string formatInstanceList(std::span<const std::string> instances) {
    auto names = instances | std::views::take(maxNamedInstanceCount) | std::views::transform(formatLemma) |
                 std::ranges::to<std::vector>();
    if (instances.size() > names.size()) {
        names.push_back(formatInteger(instances.size() - names.size()) + " more");
    }
    return formatList(names);
}

class WordRelationFormatter {
public:
    WordRelationFormatter(const Model& model, const Term& a, const Term& b, const WordRelation& relation)
        : model_(model), lexicon_(model.getLexicon()), a_(a), b_(b), relation_(relation),
          nameA_(formatSpelledLabel(lexicon_, a, relation.pathA)),
          nameB_(formatSpelledLabel(lexicon_, b, relation.pathB)),
          pos_(relation.pathA.empty() ? a.getPartOfSpeech()
                                      : lexicon_.getPartOfSpeech(relation.pathA.front())) {}

    std::string formatHeadline() const {
        constexpr std::array prefixes{"No", "Unknown", "It depends", "Probably", "Yes"};
        return std::format("{}: {}.", prefixes[std::to_underlying(relation_.answer)], formatClaim());
    }

    std::string formatHierarchy() const {
        switch (relation_.reason) {
        case Reason::Same:
            return "Every word is a kind of itself.";
        case Reason::Synonym:
        case Reason::Listed:
        case Reason::InstanceOf:
        case Reason::RareSense:
            return relation_.pathA.size() == 1 ? std::format("Listed in {} as one sense: {} = {}.",
                                                             lexicon_.getName(), nameA_, nameB_)
                                               : std::format("Listed{}: {}.",
                                                             hasAddedLink(lexicon_, relation_.pathA)
                                                                 ? ""
                                                                 : std::format(" in {}", lexicon_.getName()),
                                                             formatPathA(nameB_));
        case Reason::WeakLink:
            return std::format("Only {} listed in {}: {}.",
                               relation_.pathA.size() == 2 ? "weakly" : "indirectly", lexicon_.getName(),
                               formatPathA(nameB_));
        case Reason::Subset:
            return std::format("In {}, “{}” has every instance of “{}”.", lexicon_.getName(), nameB_, nameA_);
        case Reason::Excluded:
            return std::format("“{}” includes {}, which “{}” excludes.", nameA_,
                               formatInstanceList(relation_.instances), nameB_);
        case Reason::ReverseLink:
            return std::format("Listed the other way round in {}: {}.", lexicon_.getName(),
                               formatPathB(nameA_));
        case Reason::Antonym:
            return relation_.pathA.size() + relation_.pathB.size() == 2
                       ? std::format("Listed in {} as antonyms.", lexicon_.getName())
                       : std::format("In {}, {} is the opposite of {}.", lexicon_.getName(), formatPathA(),
                                     formatPathB());
        case Reason::PartOf:
            return formatPartPath(relation_.pathA, nameA_, relation_.pathB, nameB_);
        case Reason::HasPart:
            return formatPartPath(relation_.pathB, nameB_, relation_.pathA, nameA_);
        case Reason::Sibling:
            return std::format("Siblings in {}: {}, and {}.", lexicon_.getName(), formatPathA(),
                               formatPathB());
        case Reason::DisjointTaxa:
            return std::format("In {}, {}, and {}.", lexicon_.getName(),
                               formatTaxonPath(relation_.pathA, nameA_),
                               formatTaxonPath(relation_.pathB, nameB_));
        case Reason::DifferentPartsOfSpeech:
            return std::format("In {}, they have no part of speech in common.", lexicon_.getName());
        case Reason::Evidence:
        case Reason::Rival:
        case Reason::NoEvidence:
        case Reason::DifferentKinds:
            return formatUnlistedLink();
        }
        std::unreachable();
    }

    std::string formatEvidence() const {
        if (relation_.reason == Reason::NoEvidence) {
            return relation_.instances.empty()
                       ? "There are too few vectors to judge an unlisted link."
                       : std::format("“{}” shares {} with “{}”, but not all its instances.", nameA_,
                                     formatInstanceList(relation_.instances), nameB_);
        }
        if (relation_.rival) {
            return std::format("Its vector is near the instances of “{}”, but nearer to those of “{}”.",
                               nameB_, lexicon_.getTitle(*relation_.rival));
        }
        if (relation_.reason != Reason::Evidence && relation_.reason != Reason::DifferentKinds &&
            relation_.reason != Reason::WeakLink) {
            return "";
        }
        const bool isPlaced = !relation_.pathA.empty() && !relation_.pathB.empty() &&
                              findPlacementFile(lexicon_, relation_.pathA.front()) != LexicographerFile::None;
        const std::string subject = isPlaced ? "The evidence from the vectors and from these positions"
                                             : "The evidence from the vectors";
        if (relation_.answer != Answer::Probably) {
            return subject + (relation_.answer == Answer::No ? " is strongly against the link."
                                                             : " does not decide it.");
        }
        std::vector<std::string> nearest;
        if (model_.getEmbeddings().findRow(a_.getLemma())) {
            for (const LemmaId lemma :
                 findNearestMembers(model_, a_.getLemma(), relation_.pathB.front(), maxNamedInstanceCount)) {
                nearest.emplace_back(lexicon_.getLemma(lemma));
            }
        }
        return subject + " is strong." +
               (nearest.empty() ? ""
                                : std::format(" Among the instances of “{}”, it is nearest to {}.", nameB_,
                                              formatInstanceList(nearest)));
    }

    std::vector<std::string> formatSenses() const {
        std::vector<std::string> sentences;
        const auto addDefinition = [&](const Term& term, SynsetId sense, std::string_view adverb) {
            if (term.findSynsets(lexicon_).size() > 1 && !lexicon_.getGloss(sense).empty()) {
                sentences.push_back(std::format("“{}” {}: {}.",
                                                formatSpelledLabel(lexicon_, term, {&sense, 1}), adverb,
                                                lexicon_.getDefinition(sense)));
            }
        };
        if (relation_.reason == Reason::RareSense) {
            const RatedSensePair usual = rateSensePairs(lexicon_, a_, b_).front();
            const bool isB = relation_.isHypernymSenseRare;
            addDefinition(isB ? b_ : a_, (isB ? relation_.pathB : relation_.pathA).front(), "in that sense");
            addDefinition(isB ? b_ : a_, (isB ? usual.b : usual.a).synset, "in its usual sense");
            return sentences;
        }
        if (!relation_.pathA.empty()) {
            addDefinition(a_, relation_.pathA.front(), "here");
        }
        if (!relation_.pathB.empty() &&
            (relation_.pathA.empty() || relation_.pathA.front() != relation_.pathB.front())) {
            addDefinition(b_, relation_.pathB.front(), "here");
        }
        return sentences;
    }

private:
    using Reason = WordRelation::Reason;

    /// "“dog” is a kind of “animal”"
    std::string formatStatement(bool isNegated = false) const {
        const char* predicate = pos_ == PartOfSpeech::Verb ? "a way to"
                                : pos_ == PartOfSpeech::Adjective || pos_ == PartOfSpeech::Adverb
                                    ? "a case of"
                                    : "a kind of";
        return std::format("“{}” is {}{} “{}”", nameA_, isNegated ? "not " : "", predicate, nameB_);
    }

    std::string formatClaim() const {
        const std::string both = std::format("“{}” and “{}”", nameA_, nameB_);
        switch (relation_.reason) {
        case Reason::Same:
            return std::format("“{}” is the same word on both sides", nameA_);
        case Reason::Synonym:
            return a_.getLemma() == b_.getLemma() ? both + " share a sense" : both + " are synonyms";
        case Reason::InstanceOf:
            return std::format("“{}” is an instance of “{}”", nameA_, nameB_);
        case Reason::RareSense:
            return std::format("{} only in an unusual sense of “{}”", formatStatement(),
                               (relation_.isHypernymSenseRare ? b_ : a_).formatLabel());
        case Reason::ReverseLink:
            return formatStatement(true) + "; the reverse holds";
        case Reason::Antonym:
            return both + " are opposites";
        case Reason::PartOf:
            return std::format("“{}” is {} “{}”, not a kind of it", nameA_, getPartPhrase(relation_.pathA),
                               nameB_);
        case Reason::HasPart:
            return std::format("{}; “{}” is {} it", formatStatement(true), nameB_,
                               getPartPhrase(relation_.pathB));
        case Reason::Sibling:
            return std::format("{} are different {} “{}”", both,
                               pos_ == PartOfSpeech::Verb ? "ways to" : "kinds of",
                               lexicon_.getTitle(relation_.pathA.back()));
        case Reason::DisjointTaxa:
            return formatStatement(true) + "; their taxa are disjoint";
        case Reason::DifferentKinds:
            return std::format("{}; they are different kinds of {}", formatStatement(true),
                               pos_ == PartOfSpeech::Verb ? "action" : "thing");
        case Reason::DifferentPartsOfSpeech:
            return both + " are different parts of speech";
        case Reason::Excluded:
            return std::format("{} of “{}” is excluded from “{}”", relation_.score > 0 ? "part" : "all",
                               nameA_, nameB_);
        default:
            return relation_.answer == Answer::Unknown ? "nothing settles whether " + formatStatement()
                                                       : formatStatement(relation_.answer == Answer::No);
        }
    }

    std::string formatPathA(std::string_view lastName = "") const {
        // The path of a union starts from one of its words.
        return formatParentPath(
            lexicon_, relation_.pathA,
            a_.selectors.back().lemma == a_.getLemma() ? nameA_ : lexicon_.getTitle(relation_.pathA.front()),
            lastName);
    }

    std::string formatPathB(std::string_view lastName = "") const {
        return formatParentPath(lexicon_, relation_.pathB, nameB_, lastName);
    }

    /// For the first relation of `path`.
    std::string_view getPartPhrase(std::span<const SynsetId> path) const {
        const auto relation =
            std::ranges::find_if(lexicon_.getRelations(path[0]), [&](const Relation& candidate) {
                return candidate.target == path[1] && isPartRelation(candidate.kind);
            });
        return relation->kind == RelationKind::MemberOf      ? "a member of"
               : relation->kind == RelationKind::SubstanceOf ? "a substance of"
                                                             : "a part of";
    }

    std::string formatPartPath(std::span<const SynsetId> partPath, std::string_view partName,
                               std::span<const SynsetId> wholePath, std::string_view wholeName) const {
        std::string text = std::format("In {}, “{}” is", lexicon_.getName(), partName);
        for (std::size_t index = 1; index < partPath.size(); ++index) {
            text += std::format(
                "{} {} “{}”", index > 1 ? ", which is" : "", getPartPhrase(partPath.subspan(index - 1)),
                partPath[index] == wholePath.front() ? wholeName : lexicon_.getTitle(partPath[index]));
        }
        return text +
               (wholePath.size() > 1 ? ", and " + formatParentPath(lexicon_, wholePath, wholeName) : "") +
               ".";
    }

    std::string formatTaxonPath(std::span<const SynsetId> path, std::string_view name) const {
        const std::span<const SynsetId> parentPath = path.first(path.size() - 1);
        const std::string taxon = path.back() == parentPath.back()
                                      ? "a group of its own"
                                      : std::string(lexicon_.getTitle(path.back()));
        return std::format("“{}” is in {}{}", name, taxon,
                           parentPath.size() > 1 ? " (" + formatParentPath(lexicon_, parentPath, name) + ")"
                                                 : "");
    }

    std::string formatUnlistedLink() const {
        std::vector<std::string> missingNames;
        for (const auto& [term, name] : {std::pair(&a_, nameA_), std::pair(&b_, nameB_)}) {
            if (term->findSynsets(lexicon_).empty()) {
                missingNames.push_back(std::format("“{}”", name));
            }
        }
        if (!missingNames.empty()) {
            return std::format("{} {} not in {}.", formatList(missingNames),
                               missingNames.size() == 1 ? "is" : "are", lexicon_.getName());
        }
        std::string text = "Not listed in " + std::string(lexicon_.getName());
        // The paths of a noisy lexicon are mostly false.
        if (relation_.pathA.size() > 1 && !lexicon_.hasNoisyLinks()) {
            text +=
                ", which has " + formatPathA() + (relation_.pathB.size() > 1 ? ", and " + formatPathB() : "");
        }
        return text + ".";
    }

    const Model& model_;
    const Lexicon& lexicon_;
    const Term& a_;
    const Term& b_;
    const WordRelation& relation_;
    std::string nameA_;
    std::string nameB_;
    PartOfSpeech pos_;
};

} // namespace

WordRelationReport buildWordRelationReport(const Model& model, const Term& a, const Term& b,
                                           const WordRelation& relation) {
    const WordRelationFormatter formatter(model, a, b, relation);
    return {.headline = formatter.formatHeadline(),
            .hierarchyText = formatter.formatHierarchy(),
            .evidenceText = formatter.formatEvidence(),
            .senseTexts = formatter.formatSenses()};
}

std::string formatWordReason(const Model& model, const Term& a, const Term& b, const WordRelation& relation) {
    const WordRelationFormatter formatter(model, a, b, relation);
    const std::string evidence = formatter.formatEvidence();
    return formatter.formatHierarchy() + (evidence.empty() ? "" : " " + evidence);
}

} // namespace loewner
