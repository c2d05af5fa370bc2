#include "core/formats/ontology.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QString>

#include <algorithm>
#include <set>

namespace loewner {
namespace {

/// The names or identifiers of the skipped concepts or links, by reason.
using SkippedIdentifiers = std::map<std::string_view, std::vector<std::string>>;

/// "251 terms read, 243 used; 8 skipped: obsolete (dodo, moa, …)."
std::string formatOntologyCounts(std::string_view noun, std::size_t usedCount,
                                 const SkippedIdentifiers& skipped) {
    constexpr std::size_t maxListedCount = 2;
    std::size_t readCount = usedCount;
    std::string details;
    for (const auto& [reason, identifiers] : skipped) {
        readCount += identifiers.size();
        const auto listed = std::span(identifiers).first(std::min(identifiers.size(), maxListedCount));
        details += std::format("; {} skipped: {} ({}{})", formatInteger(identifiers.size()), reason,
                               joinStrings(listed, ", "), listed.size() < identifiers.size() ? ", …" : "");
    }
    return std::format("{} read, {} used{}.", formatCount(readCount, noun), formatInteger(usedCount),
                       details);
}

/// Removes blank labels and those that normalize to an earlier one, and collapses white space.
void normalizeLabels(std::vector<Ontology::Label>& labels) {
    std::set<std::string> lemmas{""};
    std::vector<Ontology::Label> distinctLabels;
    for (Ontology::Label& label : labels) {
        label.text = QString::fromStdString(label.text).replace(u'\0', u' ').simplified().toStdString();
        if (lemmas.insert(normalizeLemma(label.text)).second) {
            distinctLabels.push_back(std::move(label));
        }
    }
    labels = std::move(distinctLabels);
}

/// `concepts` is indexed by SynsetId.
void addOntologySenses(std::span<const Ontology::Concept* const> concepts, LexiconBuilder& builder,
                       const TaskContext& context) {
    std::vector<std::pair<SynsetId, const Ontology::Label*>> senses;
    for (SynsetId synset = 0; synset < concepts.size(); ++synset) {
        for (const Ontology::Label& label : concepts[synset]->labels) {
            senses.emplace_back(synset, &label);
        }
    }
    std::ranges::stable_sort(senses, {}, [&](const auto& sense) {
        return std::pair(builder.synsets[sense.first].pos, sense.second->senseRank);
    });
    for (const auto& [synset, label] : senses) {
        context.throwIfCancelled();
        builder.sensesByLemma[normalizeLemma(label->text)].push_back({synset, label->occurrenceCount});
    }
}

} // namespace

std::size_t Ontology::getOrAddIndex(std::string_view identifier) {
    if (const auto entry = indexByIdentifier_.find(identifier); entry != indexByIdentifier_.end()) {
        return entry->second;
    }
    concepts_.push_back({.identifier = std::string(identifier)});
    return indexByIdentifier_[concepts_.back().identifier] = concepts_.size() - 1;
}

void Ontology::addLink(std::string_view childIdentifier, std::string_view parentIdentifier, LinkKind kind) {
    Concept& child = getOrAddConcept(childIdentifier);
    child.parents.push_back({getOrAddIndex(parentIdentifier), kind});
}

/// Without duplicates, in the order of the file.
std::vector<Ontology::ParentLink> Ontology::findLabelledParents(const Concept& child) const {
    std::vector<ParentLink> parents;
    std::vector<ParentLink> queue = child.parents;
    std::set<std::size_t> visitedIndices{indexByIdentifier_.at(child.identifier)};
    for (std::size_t queueIndex = 0; queueIndex < queue.size(); ++queueIndex) {
        const ParentLink link = queue[queueIndex];
        const Concept& parent = concepts_[link.conceptIndex];
        if (!visitedIndices.insert(link.conceptIndex).second) {
            continue;
        }
        if (!parent.isDeclared || !parent.labels.empty()) {
            parents.push_back(link);
            continue;
        }
        for (const ParentLink& nextLink : parent.parents) {
            queue.push_back({nextLink.conceptIndex, link.kind});
        }
    }
    return parents;
}

LexiconBuilder Ontology::buildLexicon(const std::string& path, const TaskContext& context) && {
    LexiconBuilder builder{.name = "the taxonomy"};
    builder.language = language;
    std::vector<std::optional<SynsetId>> synsetByIndex(concepts_.size());
    std::vector<const Concept*> usedConcepts;
    SkippedIdentifiers skippedConcepts;
    for (auto&& [entry, synsetId] : std::views::zip(concepts_, synsetByIndex)) {
        context.throwIfCancelled();
        if (!entry.isDeclared) {
            continue;
        }
        normalizeLabels(entry.labels);
        if (entry.isObsolete || entry.labels.empty()) {
            skippedConcepts[entry.isObsolete ? "obsolete" : "no name"].push_back(
                entry.labels.empty() ? entry.identifier : entry.labels.front().text);
            continue;
        }
        synsetId = static_cast<SynsetId>(usedConcepts.size());
        usedConcepts.push_back(&entry);
        LexiconBuilder::Synset& synset = builder.synsets.emplace_back();
        synset.pos = entry.pos;
        synset.lemmas.append_range(entry.labels | std::views::transform(&Label::text));
        synset.gloss = QString::fromStdString(entry.definition).simplified().toStdString();
        synset.identifier = entry.identifier;
    }
    addOntologySenses(usedConcepts, builder, context);

    constexpr std::string_view undeclaredReason = "the parent is not in the file";
    std::size_t linkCount = 0;
    SkippedIdentifiers skippedLinks;
    for (SynsetId child = 0; child < usedConcepts.size(); ++child) {
        context.throwIfCancelled();
        for (const auto& [parentIndex, kind] : findLabelledParents(*usedConcepts[child])) {
            if (const std::optional<SynsetId> parent = synsetByIndex[parentIndex]) {
                builder.synsets[*parent].children.push_back({.target = child, .kind = kind});
                ++linkCount;
            } else {
                const Concept& missing = concepts_[parentIndex];
                skippedLinks[missing.isDeclared ? "the parent is obsolete" : undeclaredReason].push_back(
                    missing.labels.empty() ? missing.identifier : missing.labels.front().text);
            }
        }
    }
    builder.isClosedWorld = claimsCompleteness && !skippedLinks.contains(undeclaredReason);
    notes.insert(notes.begin(), {formatOntologyCounts("term", usedConcepts.size(), skippedConcepts),
                                 formatOntologyCounts("link", linkCount, skippedLinks)});
    builder.readSummary = joinStrings(notes, " ");
    if (linkCount == 0) {
        throw Error("{} has no link from a term to a broader term: {}", path, builder.readSummary);
    }
    return builder;
}

bool matchesLanguage(std::string_view tag, std::string_view language) {
    return tag.size() >= language.size() && qstrnicmp(tag.data(), language.data(), language.size()) == 0 &&
           (tag.size() == language.size() || tag[language.size()] == '-');
}

std::string selectLanguage(const std::map<std::string, std::size_t>& labelCountByLanguage,
                           const std::string& requestedLanguage, const std::string& path) {
    const auto tags = std::ranges::to<std::vector<std::string>>(std::views::keys(labelCountByLanguage));
    std::string language = requestedLanguage.empty() ? "en" : requestedLanguage;
    if (std::ranges::any_of(tags, [&](const std::string& tag) { return matchesLanguage(tag, language); })) {
        return language;
    }
    if (!requestedLanguage.empty()) {
        throw Error("{} has no label in the language “{}”. {}.", path, requestedLanguage,
                    tags.empty() ? "It has no language tags" : "It has " + formatList(tags));
    }
    const auto getLabelCount = [&](const std::string& tag) { return labelCountByLanguage.at(tag); };
    return tags.empty() ? "" : std::ranges::max(tags, {}, getLabelCount);
}

} // namespace loewner
