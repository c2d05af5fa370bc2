#pragma once

#include "core/analysis/link_suggestion.h"
#include "core/formats/result_table.h"

namespace loewner {

struct ExportedLink {
    struct Concept {
        /// See WordLink.
        std::string term;
        /// Empty if it is not in the lexicon.
        std::optional<SynsetId> synset;
    };

    Concept hyponym;
    Concept hypernym;
};

/// The links whose origin is Accepted.
std::vector<ExportedLink> listAcceptedLinks(const Lexicon& lexicon);
std::vector<ExportedLink> toExportedLinks(std::span<const SuggestedLink> links);

/// A table that --taxonomy reads.
ResultTable buildLinkTable(std::span<const ExportedLink> links);

/// Turtle. A concept keeps its IRI if the lexicon has one.
std::string formatLinksAsSkos(const Lexicon& lexicon, std::span<const ExportedLink> links);

/// Whether `path` has the suffix of SKOS. Throws a UsageError unless it has that or a TableFormat's.
bool isSkosPath(const std::string& path);

} // namespace loewner
