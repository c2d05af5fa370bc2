#pragma once

#include "core/base/read_report.h"
#include "core/base/task_context.h"
#include "core/lexicon/lexicon.h"

namespace loewner {

/// A verb or an adjective.
struct ArgumentHead {
    PartOfSpeech pos = PartOfSpeech::Verb;
    std::string lemma;

    auto operator<=>(const ArgumentHead&) const = default;
};

/// The occurrences of one noun with one head.
struct ArgumentCount {
    double subjectCount = 0;
    double nonSubjectCount = 0;
};

struct ArgumentCounts {
    /// Heads and nouns are normalized (see normalizeLemma).
    std::map<ArgumentHead, std::map<std::string, ArgumentCount>> nounsByHead;
    ReadReport report;
};

/// Reads a table of head, noun, count and optional relation, or counts the arguments in a CoNLL-U treebank.
/// `dictionary` supplies the lemmas that a treebank omits.
ArgumentCounts readArgumentCounts(const std::string& path, const Lexicon& dictionary,
                                  const TaskContext& context = {});

} // namespace loewner
