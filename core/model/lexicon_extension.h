#pragma once

#include "core/base/task_context.h"
#include "core/model/model_config.h"

namespace loewner {

/// `base` with the terms and links of `taxonomy`, whose origin is Extension. docs/ontologies.md specifies
/// which terms are identified with a sense of `base`; the read summary counts them. Uses the disk cache.
Lexicon extendLexicon(const Lexicon& base, const Lexicon& taxonomy, const std::string& taxonomyName,
                      const TaskContext& context);

/// A synset for each word of `links`, with those links.
Lexicon buildLinkLexicon(std::span<const WordLink> links);

/// `base` with the links of `linkLexicon`, whose origin is Accepted.
Lexicon addAcceptedLinks(const Lexicon& base, const Lexicon& linkLexicon, const TaskContext& context);

} // namespace loewner
