#pragma once

// The kinds of input file from which a model is loaded. A format's command-line option, project-file key,
// menu entry and provenance row are generated from its entry. To add a format, define its entry in one
// source file and register it in input_format.cpp.

#include "core/base/registry.h"
#include "core/base/task_context.h"
#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

#include <variant>

namespace loewner {

/// The component of a model that an input provides. A model has at most one input of each role.
enum class InputRole {
    /// Replaces the definition vectors.
    Vectors,
    /// Plain text, from which the vectors are counted, and on request the source of instances.
    Corpus,
    /// Replaces the system's WordNet, which provides morphology and is the default source of instances.
    Dictionary,
    /// Replaces the dictionary as the source of instances.
    InstanceSource,
    /// Replaces some parts of speech of the source of instances.
    SourceOverlay,
};

/// The data available to format detection.
struct FileSample {
    std::string path;
    bool isDirectory = false;
    /// Non-empty only for an archive with several data files.
    std::vector<std::string> archiveMemberNames;
    /// The first decompressed bytes. Empty for a directory or an archive with several data files.
    std::string prefix;
};

enum class FormatMatch { None, Unlikely, Possible, Likely, Certain };

struct LexiconLoadRequest {
    std::string path;
    /// The source that a SourceOverlay modifies. Null for the other roles.
    const Lexicon* baseLexicon = nullptr;
    int minCount = 1;
    bool ignoresInstanceLinks = false;
    /// See ModelConfig::language.
    std::string language;
};

struct InputFormat {
    using EmbeddingsLoader = std::function<Embeddings(const std::string& path, const TaskContext&)>;
    using CorpusLoader =
        std::function<Embeddings(const std::string& path, const Lexicon& dictionary, const TaskContext&)>;
    using LexiconLoader = std::function<Lexicon(const LexiconLoadRequest&, const TaskContext&)>;

    /// The option without its dashes, and the project-file key.
    std::string name;
    /// The name in menus and provenance: "Hearst counts".
    std::string title;
    std::string help;
    InputRole role = InputRole::InstanceSource;
    /// Whether the input is a set of files, given as a directory or as a whole archive.
    bool isMultiFile = false;
    /// Whether a directory of such files is accepted as well as one file.
    bool acceptsDirectory = false;
    std::function<FormatMatch(const FileSample&)> detect;
    /// An EmbeddingsLoader for Vectors, a CorpusLoader for Corpus, and a LexiconLoader for the other roles.
    std::variant<EmbeddingsLoader, CorpusLoader, LexiconLoader> load;

    static const Registry<InputFormat>& getRegistry();

    bool operator==(const InputFormat& other) const { return name == other.name; }
};

using InputFormatPtr = std::shared_ptr<const InputFormat>;

const InputFormat& getVectorsFormat();
const InputFormat& getCorpusFormat();
const InputFormat& getWordNetFormat();
const InputFormat& getHearstFormat();
const InputFormat& getTaxonomyFormat();
const InputFormat& getArgumentsFormat();

/// The candidate formats of a file or directory, best match first. A Certain match is returned alone; of
/// several, the one registered last. An unreadable file is an Error.
std::vector<InputFormatPtr> detectInputFormats(const std::string& path, const TaskContext& context = {});

} // namespace loewner
