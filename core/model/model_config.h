#pragma once

#include "core/base/parameter_values.h"
#include "core/model/inline_model.h"
#include "core/model/input_paths.h"

namespace loewner {

/// A link between two words. Its text form is "halloumi < cheese".
struct WordLink {
    /// Each is a normalized lemma, or the name of one sense: "cheese.n.01".
    std::string hyponym;
    std::string hypernym;

    auto operator<=>(const WordLink&) const = default;
};

template <>
struct ParameterCodec<WordLink> {
    static WordLink parse(std::string_view text, const ParameterDescriptor& descriptor);
    static std::string format(const WordLink& link, const ParameterDescriptor&);
};

/// The inputs and options from which a model is loaded. The default is WordNet with its definition vectors.
struct ModelConfig {
    InputPaths inputPaths;
    /// The minimum number of occurrences of a noun as an argument of a verb or an adjective.
    int minCount = 1;
    bool ignoresInstanceLinks = false;
    bool usesCountWeights = false;
    bool usesUnitVectors = false;
    /// If set, random vectors replace the loaded ones.
    std::optional<int> randomSeed;
    /// If set, `inputPaths` is neither loaded nor serialized.
    std::optional<InlineModel> inlineModel;
    /// Whether the taxonomy is added to the dictionary instead of replacing it.
    bool extendsDictionary = false;
    /// The language tag of the taxonomy's labels. If empty, English, or else the file's main language.
    std::string language;
    /// Whether the Hearst pairs of the corpus are the source of instances.
    bool usesCorpusPairs = false;
    /// Added to the source of instances.
    std::vector<WordLink> acceptedLinks;

    static const ParameterSchema<ModelConfig>& getSchema();
    /// Throws a UsageError for inputs or options that contradict each other.
    void validate() const;

    bool operator==(const ModelConfig&) const = default;
};

/// The descriptor of the format's option in ModelConfig's schema.
const ParameterDescriptor& getPathDescriptor(const InputFormat& format);

/// `config` with `path` as the input of `format`, and without the inputs that it supersedes. An empty path
/// removes the input.
ModelConfig setInputFile(ModelConfig config, const InputFormat& format, const std::string& path);

} // namespace loewner
