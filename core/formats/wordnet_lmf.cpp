#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/ontology.h"

#include <QXmlStreamReader>

#include <algorithm>

namespace loewner {
namespace {

/// QXmlStreamReader loads neither the DTD nor any other external entity.
class WordNetLmfReader {
public:
    explicit WordNetLmfReader(std::string path) : path_(std::move(path)) {}

    Ontology read(const std::string& requestedLanguage, const TaskContext& context) && {
        constexpr std::size_t chunkByteCount = 1 << 18;
        const std::string stage = "Reading " + getFileName(path_);
        InputFile file(path_, context);
        for (std::string chunk; file.readInto(chunk, chunkByteCount); chunk.clear()) {
            context.reportProgress(stage, file.getProgress());
            xml_.addData(QByteArray::fromStdString(chunk));
            readAvailableTokens();
        }
        if (!isRootClosed_) {
            throw Error("{}, line {}: the file ends before </LexicalResource>.", path_, xml_.lineNumber());
        }
        const std::string language = selectLanguage(senseCountByLanguage_, requestedLanguage, path_);
        const auto entry = std::ranges::find_if(ontologyByLanguage_, [&](const auto& candidate) {
            return matchesLanguage(candidate.first, language);
        });
        Ontology ontology = entry == ontologyByLanguage_.end() ? Ontology() : std::move(entry->second);
        ontology.language = language;
        ontology.claimsCompleteness = true;
        if (ontologyByLanguage_.size() > 1) {
            ontology.notes.push_back(std::format("Only the wordnet in “{}” is used.", language));
        }
        return ontology;
    }

private:
    void readAvailableTokens() {
        while (xml_.readNext() != QXmlStreamReader::Invalid && !xml_.isEndDocument()) {
            if (xml_.isStartElement()) {
                readStartElement();
            } else if (xml_.isCharacters()) {
                text_ += xml_.text();
            } else if (xml_.isEndElement()) {
                readEndElement();
            }
        }
        if (xml_.hasError() && xml_.error() != QXmlStreamReader::PrematureEndOfDocumentError) {
            throw Error("{}, line {}: invalid XML. {}", path_, xml_.lineNumber(),
                        xml_.errorString().toStdString());
        }
    }

    std::string getAttribute(const char* name) const {
        return xml_.attributes().value(QLatin1StringView(name)).toString().toStdString();
    }

    std::string getRequiredAttribute(const char* name) const {
        std::string value = getAttribute(name);
        if (value.empty()) {
            throw Error("{}, line {}: <{}> has no attribute “{}”.", path_, xml_.lineNumber(),
                        xml_.name().toString().toStdString(), name);
        }
        return value;
    }

    PartOfSpeech getPosAttribute() const {
        const std::string letter = getAttribute("partOfSpeech");
        return parsePosLetter(letter == "s" ? "a" : letter).value_or(PartOfSpeech::Any);
    }

    Ontology& getOntology() { return ontologyByLanguage_[language_]; }

    void readStartElement() {
        const QStringView name = xml_.name();
        text_.clear();
        if (name == u"Lexicon" || name == u"LexiconExtension") {
            language_ = getAttribute("language");
        } else if (name == u"LexicalEntry" || name == u"ExternalLexicalEntry") {
            entry_ = {.identifier = getAttribute("id")};
        } else if (name == u"Lemma") {
            entry_.writtenForm = getAttribute("writtenForm");
            entry_.pos = getPosAttribute();
        } else if (name == u"Sense") {
            readSense();
        } else if (name == u"Synset") {
            readSynset();
        } else if (name == u"SynsetRelation" && synset_) {
            readSynsetRelation();
        }
    }

    void readEndElement() {
        const QStringView name = xml_.name();
        if (name == u"Definition" && synset_ && synset_->definition.empty()) {
            synset_->definition = text_.toStdString();
        } else if (name == u"Count" && senseSynset_) {
            senseSynset_->labels.back().occurrenceCount = text_.toUInt();
        } else if (name == u"Sense") {
            senseSynset_ = nullptr;
        } else if (name == u"Synset") {
            synset_ = nullptr;
        } else if (name == u"LexicalResource") {
            isRootClosed_ = true;
        }
    }

    void readSense() {
        senseSynset_ = &getOntology().getOrAddConcept(getRequiredAttribute("synset"));
        senseSynset_->pos = entry_.pos;
        senseSynset_->labels.push_back({.text = entry_.writtenForm, .senseRank = entry_.senseCount++});
        // A synset lists its members by the identifier of either the entry or the sense.
        writtenFormByMember_[entry_.identifier] = entry_.writtenForm;
        writtenFormByMember_[getAttribute("id")] = entry_.writtenForm;
        if (!language_.empty()) {
            ++senseCountByLanguage_[language_];
        }
    }

    void readSynset() {
        synset_ = &getOntology().getOrAddConcept(getRequiredAttribute("id"));
        synset_->isDeclared = true;
        isSatellite_ = getAttribute("partOfSpeech") == "s";
        if (const PartOfSpeech pos = getPosAttribute(); pos != PartOfSpeech::Any) {
            synset_->pos = pos;
        }
        const std::string members = getAttribute("members");
        // The keys are negative, so that a label that is not listed sorts last.
        std::unordered_map<std::string, std::ptrdiff_t> orderByWrittenForm;
        const std::vector<std::string_view> memberIdentifiers = splitText(members, " ");
        for (const auto& [index, member] : std::views::enumerate(memberIdentifiers)) {
            orderByWrittenForm.emplace(writtenFormByMember_[std::string(member)],
                                       index - std::ssize(memberIdentifiers));
        }
        std::ranges::stable_sort(synset_->labels, {}, [&](const Ontology::Label& label) {
            return orderByWrittenForm[label.text];
        });
    }

    void readSynsetRelation() {
        const std::string type = getAttribute("relType");
        const LinkKind kind = type.starts_with("instance_") ? LinkKind::Instance : LinkKind::Hyponym;
        if (type == "hypernym" || type == "instance_hypernym") {
            getOntology().addLink(synset_->identifier, getRequiredAttribute("target"), kind);
        } else if (type == "hyponym" || type == "instance_hyponym") {
            getOntology().addLink(getRequiredAttribute("target"), synset_->identifier, kind);
        } else if (type == "similar" && isSatellite_) {
            getOntology().addLink(synset_->identifier, getRequiredAttribute("target"), LinkKind::Similar);
        }
    }

    struct LexicalEntry {
        std::string identifier;
        std::string writtenForm;
        PartOfSpeech pos = PartOfSpeech::Any;
        std::size_t senseCount = 0;
    };

    std::string path_;
    QXmlStreamReader xml_;
    std::map<std::string, Ontology> ontologyByLanguage_;
    std::map<std::string, std::size_t> senseCountByLanguage_;
    std::unordered_map<std::string, std::string> writtenFormByMember_;
    bool isRootClosed_ = false;

    // The enclosing elements.
    std::string language_;
    LexicalEntry entry_;
    Ontology::Concept* senseSynset_ = nullptr;
    Ontology::Concept* synset_ = nullptr;
    bool isSatellite_ = false;
    /// The character data since the last start tag.
    QString text_;
};

} // namespace

Ontology readWordNetLmf(const std::string& path, const std::string& requestedLanguage,
                        const TaskContext& context) {
    return WordNetLmfReader(path).read(requestedLanguage, context);
}

} // namespace loewner
