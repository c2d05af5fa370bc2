#include "core/report/link_export.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/formats/rdf_syntax.h"
#include "core/formats/table_format.h"
#include "core/report/suggestion_report.h"

#include <QRegularExpression>
#include <QUrl>

#include <map>

namespace loewner {
namespace {

std::string createConceptIri(const Lexicon& lexicon, const ExportedLink::Concept& entry) {
    static const QRegularExpression oboIdentifier(R"(\A\w+:\w+\z)");
    QString identifier = QString::fromUtf8(entry.synset ? lexicon.getIdentifier(*entry.synset) : "");
    if (identifier.contains(oboIdentifier)) {
        return "http://purl.obolibrary.org/obo/" + identifier.replace(':', '_').toStdString();
    }
    if (identifier.contains(':') && !identifier.contains(' ')) {
        return identifier.toStdString();
    }
    return "urn:loewner:" +
           QUrl::toPercentEncoding(identifier.isEmpty() ? QString::fromStdString(entry.term) : identifier)
               .toStdString();
}

} // namespace

std::vector<ExportedLink> listAcceptedLinks(const Lexicon& lexicon) {
    std::vector<ExportedLink> links;
    for (SynsetId child = 0; child < lexicon.getSynsetCount(); ++child) {
        for (const Link& link : lexicon.getParents(child)) {
            if (link.origin == LinkOrigin::Accepted) {
                links.push_back({{formatLinkTerm(lexicon, child), child},
                                 {formatLinkTerm(lexicon, link.target), link.target}});
            }
        }
    }
    return links;
}

std::vector<ExportedLink> toExportedLinks(std::span<const SuggestedLink> links) {
    return std::ranges::to<std::vector>(std::views::transform(links, [](const SuggestedLink& link) {
        return ExportedLink{{link.link.hyponym, link.hyponymSynset},
                            {link.link.hypernym, link.candidate.parent}};
    }));
}

ResultTable buildLinkTable(std::span<const ExportedLink> links) {
    ResultTable table{.header = {"hyponym", "hypernym"}};
    for (const auto& [hyponym, hypernym] : links) {
        table.rows.push_back({hyponym.term, hypernym.term});
    }
    return table;
}

std::string formatLinksAsSkos(const Lexicon& lexicon, std::span<const ExportedLink> links) {
    // The triples are views of these strings.
    std::map<std::string, std::string> labelByIri;
    std::vector<RdfTriple> triples;
    const auto addConcept = [&](const ExportedLink::Concept& entry) {
        const auto [position, isNew] = labelByIri.try_emplace(
            createConceptIri(lexicon, entry), formatLinkLabel(lexicon, entry.synset, entry.term));
        const RdfTerm node{.text = position->first};
        if (isNew) {
            triples.push_back({node,
                               "http://www.w3.org/1999/02/22-rdf-syntax-ns#type",
                               {.text = "http://www.w3.org/2004/02/skos/core#Concept"}});
            triples.push_back({node,
                               "http://www.w3.org/2004/02/skos/core#prefLabel",
                               {RdfTerm::Literal, position->second, lexicon.getLanguage()}});
        }
        return node;
    };
    for (const auto& [hyponym, hypernym] : links) {
        const RdfTriple triple{addConcept(hyponym), "http://www.w3.org/2004/02/skos/core#broader",
                               addConcept(hypernym)};
        triples.push_back(triple);
    }
    return serializeTurtle(triples, "skos", "http://www.w3.org/2004/02/skos/core#");
}

bool isSkosPath(const std::string& path) {
    const std::string suffix = getFileSuffix(path);
    if (suffix != "ttl" && !TableFormat::getRegistry().find(suffix)) {
        throw UsageError("Cannot write links to {}: expected the suffix ttl for SKOS, or {}.", path,
                         formatList(TableFormat::getRegistry().getNames(), "or"));
    }
    return suffix == "ttl";
}

} // namespace loewner
