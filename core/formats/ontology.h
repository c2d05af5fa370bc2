#pragma once

#include "core/base/task_context.h"
#include "core/lexicon/lexicon_builder.h"

#include <deque>
#include <map>

namespace loewner {

/// Concepts that refer to each other by identifier, as the readers of OBO, RDF and WN-LMF collect them.
class Ontology {
public:
    struct Label {
        std::string text;
        /// Orders the concepts that share this label: the lowest is the label's first sense.
        std::size_t senseRank = 0;
        /// See Sense::count.
        std::uint32_t occurrenceCount = 0;
    };

    struct ParentLink {
        std::size_t conceptIndex = 0;
        LinkKind kind = LinkKind::Hyponym;

        auto operator<=>(const ParentLink&) const = default;
    };

    struct Concept {
        std::string identifier;
        /// False if the file only refers to it.
        bool isDeclared = false;
        bool isObsolete = false;
        PartOfSpeech pos = PartOfSpeech::Any;
        /// The preferred label is first.
        std::vector<Label> labels;
        std::string definition;
        std::vector<ParentLink> parents;
    };

    /// References stay valid when concepts are added.
    Concept& getOrAddConcept(std::string_view identifier) { return concepts_[getOrAddIndex(identifier)]; }
    void addLink(std::string_view childIdentifier, std::string_view parentIdentifier,
                 LinkKind kind = LinkKind::Hyponym);

    /// Has a synset for each declared, labelled concept that is not obsolete. The children of a concept
    /// without a label are linked to its parents. Throws an Error that names `path` if no link remains.
    LexiconBuilder buildLexicon(const std::string& path, const TaskContext& context) &&;

    /// The language tag of the labels. Empty if the file has none.
    std::string language;
    /// Whether the lexicon is closed-world, provided that no link leaves the file.
    bool claimsCompleteness = false;
    /// Sentences for the read summary.
    std::vector<std::string> notes;

private:
    std::size_t getOrAddIndex(std::string_view identifier);
    std::vector<ParentLink> findLabelledParents(const Concept& child) const;

    std::deque<Concept> concepts_;
    std::unordered_map<std::string_view, std::size_t> indexByIdentifier_;
};

/// Whether the language tag `tag` is `language` or a variant of it, as en-GB is of en.
bool matchesLanguage(std::string_view tag, std::string_view language);

/// `requestedLanguage`, or if that is empty, English or else the language with the most labels. Empty if no
/// label has a tag. Throws an Error if the file lacks a requested language.
std::string selectLanguage(const std::map<std::string, std::size_t>& labelCountByLanguage,
                           const std::string& requestedLanguage, const std::string& path);

/// The terms, names, exact synonyms, definitions and is_a links of an OBO file.
Ontology readObo(const std::string& path, const TaskContext& context);

/// The named classes of OWL and RDFS, and the concepts of SKOS. `isXml` selects RDF/XML instead of Turtle.
Ontology readRdfOntology(const std::string& path, bool isXml, const std::string& requestedLanguage,
                         const TaskContext& context);

/// The synsets of a wordnet in the Global WordNet Association's XML format.
Ontology readWordNetLmf(const std::string& path, const std::string& requestedLanguage,
                        const TaskContext& context);

} // namespace loewner
