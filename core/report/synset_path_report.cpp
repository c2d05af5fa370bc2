#include "core/report/synset_path_report.h"

#include "core/base/text.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace loewner {
namespace {

std::string_view getLinkOriginName(const Lexicon& lexicon, LinkOrigin origin) {
    return origin == LinkOrigin::Source      ? lexicon.getName()
           : origin == LinkOrigin::Extension ? lexicon.getExtensionName()
                                             : "accepted link";
}

std::vector<Link> collectPathLinks(const Lexicon& lexicon, std::span<const SynsetId> path) {
    std::vector<Link> links;
    for (const auto [child, parent] : path | std::views::pairwise) {
        links.push_back(*std::ranges::find(lexicon.getParents(child), parent, &Link::target));
    }
    return links;
}

} // namespace

bool hasAddedLink(const Lexicon& lexicon, std::span<const SynsetId> path) {
    return std::ranges::any_of(collectPathLinks(lexicon, path),
                               [](const Link& link) { return link.origin != LinkOrigin::Source; });
}

std::string formatSpelledLabel(const Lexicon& lexicon, const Term& term, std::span<const SynsetId> path) {
    std::string label = term.formatLabel();
    const std::string plainName = formatLemma(term.getLemma());
    if (path.empty() || !label.starts_with(plainName)) {
        return label;
    }
    const std::vector<std::string_view> spellings = lexicon.getSpellings(path.front());
    const auto spelling = std::ranges::find(spellings, term.getLemma(), normalizeLemma);
    if (spelling != spellings.end() && !std::ranges::contains(spellings, term.getLemma())) {
        label.replace(0, plainName.size(), formatLemma(*spelling));
    }
    return label;
}

std::string formatParentPath(const Lexicon& lexicon, std::span<const SynsetId> path,
                             std::string_view firstName, std::string_view lastName) {
    constexpr std::size_t maxLinkCount = 12;
    const std::vector<Link> links = collectPathLinks(lexicon, path);
    const bool namesOrigins = hasAddedLink(lexicon, path);
    std::string text(firstName);
    for (std::size_t index = 0; index < links.size(); ++index) {
        if (index == maxLinkCount / 2 && links.size() > maxLinkCount) {
            index = links.size() - maxLinkCount / 2;
            text += " → …";
        }
        const Link& link = links[index];
        text += std::format(" → {}", index + 1 == links.size() && !lastName.empty()
                                         ? lastName
                                         : lexicon.getTitle(link.target));
        if (namesOrigins) {
            text += std::format(" ({})", getLinkOriginName(lexicon, link.origin));
        } else if (lexicon.hasNoisyLinks()) {
            text += std::format(" (count {})", formatNumber(link.weight, 6));
        }
    }
    return text;
}

} // namespace loewner
