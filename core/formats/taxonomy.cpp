#include "core/formats/taxonomy.h"

#include "core/base/cache.h"
#include "core/base/input_file.h"
#include "core/formats/input_format.h"
#include "core/formats/ontology.h"
#include "core/formats/ontology_syntax.h"
#include "core/formats/pair_table.h"

#include <unordered_set>

namespace loewner {
namespace {

LexiconBuilder readTaxonomyPairs(PairTable& table, const TaskContext& context) {
    LexiconBuilder builder{.name = "the taxonomy"};
    table.ignoreStrayPeriods(context);
    std::unordered_set<std::string> pairKeys;
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        context.throwIfCancelled();
        const std::optional<double> weight = table.getValidWeight(row);
        if (!weight) {
            table.reportSkippedRow(row, "the weight is not positive");
        } else if (!pairKeys.insert(table.getPairKey(row)).second) {
            table.reportSkippedRow(row, "duplicate pair");
        } else {
            table.getReport().addUsedRows();
            table.addLink(row, *weight, builder);
        }
    }
    if (table.hasWeightColumn()) {
        table.getReport().addNote("Its weights apply only if count weights are enabled.");
    }
    return builder;
}

Ontology readOntology(const LexiconLoadRequest& request, OntologySyntax syntax, const TaskContext& context) {
    using enum OntologySyntax;
    if (syntax == Obo) {
        return readObo(request.path, context);
    }
    if (syntax == WordNetLmf) {
        return readWordNetLmf(request.path, request.language, context);
    }
    if (syntax == Turtle || syntax == RdfXml) {
        return readRdfOntology(request.path, syntax == RdfXml, request.language, context);
    }
    throw Error("{} is in {}, which is not supported. Save it as RDF/XML, Turtle or OBO.", request.path,
                getOntologySyntaxName(syntax));
}

Lexicon loadOntology(const LexiconLoadRequest& request, OntologySyntax syntax, const TaskContext& context) {
    const auto build = [&](MappedArrayWriter& writer) {
        LexiconBuilder builder = readOntology(request, syntax, context).buildLexicon(request.path, context);
        if (request.ignoresInstanceLinks) {
            for (LexiconBuilder::Synset& synset : builder.synsets) {
                std::erase_if(synset.children,
                              [](const Link& link) { return link.kind == LinkKind::Instance; });
            }
        }
        builder.write(writer);
    };
    const std::string identity = std::format("{} {} {}", request.ignoresInstanceLinks, request.language,
                                             getFileIdentity(request.path, context));
    return Lexicon(getOrBuildCached({"ontology-3", identity}, build, context));
}

/// Returns nullopt for a file that is left to the table reader.
std::optional<OntologySyntax> detectTaxonomySyntax(std::string_view prefix) {
    const std::optional<OntologySyntax> syntax = detectOntologySyntax(prefix);
    return syntax == OntologySyntax::OtherXml ? std::nullopt : syntax;
}

FormatMatch detectTaxonomy(const FileSample& sample) {
    // Tables of counts cannot be told from a taxonomy by content, and are less common.
    return detectTaxonomySyntax(sample.prefix) ? FormatMatch::Certain : FormatMatch::Likely;
}

Lexicon loadTaxonomyInput(const LexiconLoadRequest& request, const TaskContext& context) {
    constexpr std::size_t prefixByteCount = 1 << 18;
    std::string prefix;
    InputFile(request.path, context).readInto(prefix, prefixByteCount);
    const std::optional<OntologySyntax> syntax = detectTaxonomySyntax(prefix);
    if (!syntax || syntax == OntologySyntax::Obo) {
        // Rejects a requested language, since these formats have no language tags.
        selectLanguage({}, request.language, request.path);
    }
    if (syntax) {
        return loadOntology(request, *syntax, context);
    }
    return loadPairTable(request.path,
                         {"taxonomy-6", PairTable::WeightColumn::OptionalWeight, readTaxonomyPairs}, context);
}

} // namespace

Lexicon loadTaxonomy(const std::string& path, const TaskContext& context) {
    return loadTaxonomyInput({.path = path}, context);
}

const InputFormat& getTaxonomyFormat() {
    static const InputFormat format{
        .name = "taxonomy",
        .title = "Taxonomy",
        .help = "OBO, OWL, SKOS, WN-LMF or a table of hyponym and hypernym, as the source of instances",
        .role = InputRole::InstanceSource,
        .detect = detectTaxonomy,
        .load = loadTaxonomyInput};
    return format;
}

} // namespace loewner
