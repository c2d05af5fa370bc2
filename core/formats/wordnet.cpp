// The file formats are specified in the manual pages wndb(5), cntlist(5) and senseidx(5).

#include "core/formats/wordnet.h"

#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/input_format.h"
#include "core/lexicon/lexicon_builder.h"

#include <utility>

namespace loewner {
namespace {

/// Indexed by PartOfSpeech.
constexpr std::array wordNetFileSuffixes{"noun", "verb", "adj", "adv"};

/// The pointer symbols of wninput(5) that become a Relation.
constexpr std::array<std::pair<std::string_view, RelationKind>, 5> relationKindsBySymbol{{
    {"!", RelationKind::Antonym},
    {"#p", RelationKind::PartOf},
    {"#m", RelationKind::MemberOf},
    {"#s", RelationKind::SubstanceOf},
    {";u", RelationKind::UsageDomain},
}};

/// Consumes the space-separated fields of one line.
class WordNetFieldReader {
public:
    explicit WordNetFieldReader(std::string_view line) : fields_(splitText(line, " \r")) {}

    bool hasField() const { return nextIndex_ < fields_.size(); }

    std::string_view readText() {
        if (!hasField()) {
            throw Error("expected more than {}", formatCount(fields_.size(), "field"));
        }
        return fields_[nextIndex_++];
    }

    std::uint32_t readNumber(int base = 10) {
        const std::string_view field = readText();
        if (const auto value = parseNumber<std::uint32_t>(field, base)) {
            return *value;
        }
        throw Error("“{}” is not a number", field);
    }

    void skipFields(std::uint64_t count) {
        for (; count > 0; --count) {
            readText();
        }
    }

private:
    std::vector<std::string_view> fields_;
    std::size_t nextIndex_ = 0;
};

/// The printed offset identifies a synset, although it need not be its true byte position in the file.
std::uint64_t computeSynsetKey(PartOfSpeech pos, std::uint32_t offset) {
    return static_cast<std::uint64_t>(pos) << 32 | offset;
}

/// An adjective may have a syntactic marker: galore(ip).
std::string_view removeSyntacticMarker(std::string_view word) {
    return word.substr(0, word.find('('));
}

/// Princeton's distribution has the files in the subdirectory dict.
std::string findDatabasePath(const std::string& path) {
    return getFileInfo(path + "/dict/data.noun").exists() ? path + "/dict" : path;
}

/// The content of each database file by name. An optional file that is missing has empty content.
std::map<std::string, std::string> readWordNetFiles(const std::string& path, const TaskContext& context) {
    std::map<std::string, std::string> files{{"cntlist.rev", ""}};
    for (const std::string suffix : wordNetFileSuffixes) {
        files.insert({{"data." + suffix, ""}, {"index." + suffix, ""}, {suffix + ".exc", ""}});
    }
    if (getFileInfo(path).isDir()) {
        const std::string directory = findDatabasePath(path) + "/";
        for (auto& [name, text] : files) {
            if (getFileInfo(directory + name).size() > 0) {
                text = InputFile(directory + name, context).readText();
            }
        }
    } else {
        InputFile::forEachMember(
            path,
            [&](const std::string& name, InputFile& file) {
                if (const auto entry = files.find(getFileName(name)); entry != files.end()) {
                    entry->second = file.readText();
                }
            },
            context);
    }
    for (const std::string suffix : wordNetFileSuffixes) {
        const bool hasData = !files["data." + suffix].empty();
        const bool hasIndex = !files["index." + suffix].empty();
        if (hasData != hasIndex || (suffix == "noun" && !hasData)) {
            throw Error("{} is not a complete WordNet: it has no {}.{}.", path, hasData ? "index" : "data",
                        suffix);
        }
    }
    return files;
}

class WordNetReader {
public:
    WordNetReader(std::string path, bool followsInstanceLinks, const TaskContext& context)
        : path_(std::move(path)), files_(readWordNetFiles(path_, context)),
          followsInstanceLinks_(followsInstanceLinks) {}

    LexiconBuilder readLexicon(const TaskContext& context) && {
        for (const PartOfSpeech pos : partsOfSpeech) {
            context.reportProgress("Reading WordNet", static_cast<double>(pos) / partsOfSpeech.size());
            const std::string suffix = wordNetFileSuffixes[std::to_underlying(pos)];
            forEachLine("data." + suffix, [&](std::string_view line) { readSynset(pos, line); });
            forEachLine("index." + suffix, [&](std::string_view line) { readSenses(pos, line); });
            forEachLine(suffix + ".exc", [&](std::string_view line) { readIrregularForm(pos, line); });
        }
        forEachLine("cntlist.rev", [&](std::string_view line) { readSenseCount(line); });
        for (const auto& [parent, childKey, kind] : pointers_) {
            LexiconBuilder::Synset& synset = builder_.synsets[parent];
            if (const std::optional<SynsetId> child = resolvePointer(childKey, synset.lemmas.front())) {
                synset.children.push_back({*child, kind});
            }
        }
        for (auto [source, targetKey, relation] : relationPointers_) {
            LexiconBuilder::Synset& synset = builder_.synsets[source];
            if (const std::optional<SynsetId> target = resolvePointer(targetKey, synset.lemmas.front())) {
                relation.target = *target;
                synset.relations.push_back(relation);
            }
        }
        builder_.readSummary = formatCount(builder_.synsets.size(), "synset") + " read.";
        if (!danglingPointerLemmas_.empty()) {
            builder_.readSummary +=
                std::format(" Skipped {}, the first from “{}”.",
                            formatCount(danglingPointerLemmas_.size(), "dangling pointer"),
                            danglingPointerLemmas_.front());
        }
        return std::move(builder_);
    }

private:
    struct Pointer {
        SynsetId parent;
        std::uint64_t childKey;
        LinkKind kind;
    };

    struct RelationPointer {
        SynsetId source;
        std::uint64_t targetKey;
        Relation relation;
    };

    /// The parts of a synset from which its sense keys are formed.
    struct SenseKeyFields {
        /// 1 to 4 in the order of PartOfSpeech, or 5 for a satellite adjective.
        std::uint32_t synsetType = 0;
        std::uint32_t lexicographerFile = 0;
        /// Parallel to the synset's lemmas.
        std::vector<std::uint32_t> lexIds;
        /// For a satellite, the key of its head synset.
        std::optional<std::uint64_t> headKey;
    };
    static constexpr std::uint32_t satelliteSynsetType = 5;

    /// Records a dangling pointer if no synset has `key`.
    std::optional<SynsetId> resolvePointer(std::uint64_t key, std::string_view sourceLemma) {
        const auto entry = synsetByKey_.find(key);
        if (entry == synsetByKey_.end()) {
            danglingPointerLemmas_.emplace_back(sourceLemma);
            return std::nullopt;
        }
        return entry->second;
    }

    /// Prefixes an Error from `readLine` with the file name and the line number.
    void forEachLine(const std::string& fileName,
                     const std::function<void(std::string_view)>& readLine) const {
        const std::string& text = files_.at(fileName);
        for (const std::string_view line : splitText(text, "\r\n")) {
            // The lines of the license header start with a space.
            if (line.starts_with(' ') || trimWhitespace(line).empty()) {
                continue;
            }
            try {
                readLine(line);
            } catch (const Error& error) {
                throw Error("{}/{}, line {}: {}.", path_, fileName,
                            std::count(text.data(), line.data(), '\n') + 1, error.what());
            }
        }
    }

    /// offset lex_filenum ss_type w_cnt (word lex_id)… p_cnt (symbol offset pos source/target)… | gloss
    void readSynset(PartOfSpeech pos, std::string_view line) {
        const std::size_t barIndex = line.find('|');
        WordNetFieldReader fields(line.substr(0, barIndex));
        const auto synsetId = static_cast<SynsetId>(builder_.synsets.size());
        LexiconBuilder::Synset& synset = builder_.synsets.emplace_back();
        synset.pos = pos;
        synset.gloss = barIndex == std::string_view::npos ? "" : trimWhitespace(line.substr(barIndex + 1));
        synsetByKey_[computeSynsetKey(pos, fields.readNumber())] = synsetId;
        SenseKeyFields& keyFields = senseKeyFields_.emplace_back();
        keyFields.lexicographerFile = fields.readNumber();
        synset.lexicographerFile = static_cast<LexicographerFile>(keyFields.lexicographerFile);
        const std::string_view synsetType = fields.readText();
        keyFields.synsetType = synsetType == "s" ? satelliteSynsetType : std::to_underlying(pos) + 1;
        for (std::uint32_t wordCount = fields.readNumber(16); wordCount > 0; --wordCount) {
            const std::string_view word = fields.readText();
            synset.lemmas.emplace_back(pos == PartOfSpeech::Adjective ? removeSyntacticMarker(word) : word);
            keyFields.lexIds.push_back(fields.readNumber(16));
        }
        if (synset.lemmas.empty()) {
            throw Error("the synset's word count is 0");
        }
        for (std::uint32_t pointerCount = fields.readNumber(); pointerCount > 0; --pointerCount) {
            const std::string_view symbol = fields.readText();
            const std::uint32_t offset = fields.readNumber();
            // The only other letter is s, for a satellite adjective.
            const PartOfSpeech childPos = parsePosLetter(fields.readText()).value_or(PartOfSpeech::Adjective);
            const std::uint64_t childKey = computeSynsetKey(childPos, offset);
            const std::uint32_t wordNumbers = fields.readNumber(16);
            const auto relationEntry = std::ranges::find(relationKindsBySymbol, symbol,
                                                         [](const auto& entry) { return entry.first; });
            if (relationEntry != relationKindsBySymbol.end()) {
                relationPointers_.push_back({synsetId,
                                             childKey,
                                             {.kind = relationEntry->second,
                                              .sourceWordNumber = static_cast<std::uint8_t>(wordNumbers >> 8),
                                              .targetWordNumber = static_cast<std::uint8_t>(wordNumbers)}});
            } else if (symbol == "~") {
                pointers_.push_back({synsetId, childKey, LinkKind::Hyponym});
            } else if (symbol == "~i" && followsInstanceLinks_) {
                pointers_.push_back({synsetId, childKey, LinkKind::Instance});
            } else if (symbol == "&" && synsetType == "a") {
                pointers_.push_back({synsetId, childKey, LinkKind::Similar});
            } else if (symbol == "&" && synsetType == "s") {
                keyFields.headKey = childKey;
            }
        }
    }

    /// lemma pos synset_cnt p_cnt symbol… sense_cnt tagsense_cnt offset…
    void readSenses(PartOfSpeech pos, std::string_view line) {
        WordNetFieldReader fields(line);
        const std::string lemma = normalizeLemma(fields.readText());
        std::vector<Sense>& senses = builder_.sensesByLemma[lemma];
        fields.skipFields(1);
        fields.readNumber();
        fields.skipFields(fields.readNumber() + 2ULL);
        while (fields.hasField()) {
            if (const auto synset = resolvePointer(computeSynsetKey(pos, fields.readNumber()), lemma)) {
                senses.push_back({.synset = *synset});
            }
        }
    }

    /// inflected_form base_form…
    void readIrregularForm(PartOfSpeech pos, std::string_view line) {
        WordNetFieldReader fields(line);
        std::string& baseForms = builder_.irregularForms[getPosLetter(pos) + std::string(fields.readText())];
        while (fields.hasField()) {
            baseForms.append(fields.readText()).push_back(' ');
        }
    }

    /// lemma%ss_type:lex_filenum:lex_id:head_word:head_id
    std::string formatSenseKey(SynsetId synset, std::size_t lemmaIndex) const {
        const SenseKeyFields& keyFields = senseKeyFields_[synset];
        std::string head = ":";
        if (keyFields.headKey && synsetByKey_.contains(*keyFields.headKey)) {
            const SynsetId headSynset = synsetByKey_.at(*keyFields.headKey);
            head = std::format("{}:{:02}", normalizeLemma(builder_.synsets[headSynset].lemmas.front()),
                               senseKeyFields_[headSynset].lexIds.front());
        }
        return std::format("{}%{}:{:02}:{:02}:{}",
                           normalizeLemma(builder_.synsets[synset].lemmas[lemmaIndex]), keyFields.synsetType,
                           keyFields.lexicographerFile, keyFields.lexIds[lemmaIndex], head);
    }

    /// sense_key sense_number tag_cnt. The sense numbers do not match the index files, so only the key
    /// identifies a sense. A key that matches none is from an earlier version of WordNet.
    void readSenseCount(std::string_view line) {
        WordNetFieldReader fields(line);
        std::string senseKey(fields.readText());
        fields.skipFields(1);
        const std::uint32_t occurrenceCount = fields.readNumber();
        // The head word may have a syntactic marker: above%5:00:00:preceding(a):00.
        if (const std::size_t markerEnd = senseKey.rfind("):"); markerEnd != std::string::npos) {
            senseKey = std::string(removeSyntacticMarker(senseKey)) + senseKey.substr(markerEnd + 1);
        }
        const auto entry = builder_.sensesByLemma.find(senseKey.substr(0, senseKey.find('%')));
        if (entry == builder_.sensesByLemma.end()) {
            return;
        }
        for (Sense& sense : entry->second) {
            const std::vector<std::string>& lemmas = builder_.synsets[sense.synset].lemmas;
            for (std::size_t lemmaIndex = 0; lemmaIndex < lemmas.size(); ++lemmaIndex) {
                if (lemmas[lemmaIndex].size() == entry->first.size() &&
                    formatSenseKey(sense.synset, lemmaIndex) == senseKey) {
                    sense.count += occurrenceCount;
                    return;
                }
            }
        }
    }

    std::string path_;
    std::map<std::string, std::string> files_;
    bool followsInstanceLinks_;
    LexiconBuilder builder_{.name = "WordNet", .isClosedWorld = true};
    std::unordered_map<std::uint64_t, SynsetId> synsetByKey_;
    /// Indexed by SynsetId.
    std::vector<SenseKeyFields> senseKeyFields_;
    std::vector<Pointer> pointers_;
    std::vector<RelationPointer> relationPointers_;
    std::vector<std::string> danglingPointerLemmas_;
};

FormatMatch detectWordNet(const FileSample& sample) {
    const bool hasNounData = std::ranges::contains(sample.archiveMemberNames, "data.noun", getFileName);
    return sample.isDirectory || hasNounData ? FormatMatch::Certain : FormatMatch::None;
}

} // namespace

const std::string_view systemWordNetDirectory = LOEWNER_WORDNET;

Lexicon loadWordNet(const std::string& path, bool followsInstanceLinks, const TaskContext& context) {
    if (!getFileInfo(path).exists()) {
        throw Error("There is no WordNet at {}. Install the package wordnet-base, or specify another "
                    "directory.",
                    path);
    }
    const std::string identity =
        std::format("{}{}", getFileIdentity(findDatabasePath(path), context), followsInstanceLinks);
    const auto build = [&](MappedArrayWriter& writer) {
        WordNetReader(path, followsInstanceLinks, context).readLexicon(context).write(writer);
    };
    return Lexicon(getOrBuildCached({"wordnet-4", identity}, build, context));
}

const InputFormat& getWordNetFormat() {
    static const InputFormat format{
        .name = "wordnet",
        .title = "WordNet",
        .help = "Another WordNet, as a directory or an archive",
        .role = InputRole::Dictionary,
        .isMultiFile = true,
        .detect = detectWordNet,
        .load = [](const LexiconLoadRequest& request, const TaskContext& context) {
            return loadWordNet(request.path, !request.ignoresInstanceLinks, context);
        }};
    return format;
}

} // namespace loewner
